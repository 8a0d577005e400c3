# Publishes the image and the .deb files, for amd64 and arm64, when a version is tagged.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - {arch: amd64, runner: ubuntu-24.04}
          - {arch: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the project's version
        run: grep -qF "project(snakepit VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - name: Build the image, and play in it
        run: scripts/image
      - name: Build the packages on Debian 12
        run: |
          docker run --rm --volume "$PWD:/src" --workdir /src debian:bookworm bash -euc '
            scripts/setup --gui --package
            cmake --preset release -DSNAKEPIT_TESTS=OFF -DSNAKEPIT_GUI=ON
            cmake --build --preset release
            cpack --config build/release/CPackConfig.cmake -G DEB'
      - uses: actions/upload-artifact@v4
        with:
          name: deb-${{ matrix.arch }}
          path: build/release/packages/*.deb
          if-no-files-found: error
      - name: Push the image
        env:
          ARCH: ${{ matrix.arch }}
          TOKEN: ${{ github.token }}
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}-$ARCH"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker tag snakepit "$image"
          docker push "$image"

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: deb-*
          merge-multiple: true
      - name: Give both images one tag
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}"
          version=${GITHUB_REF_NAME#v}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx imagetools create --tag "$image:$version" --tag "$image:latest" \
            "$image:$version-amd64" "$image:$version-arm64"
      - name: Make the release
        run: |
          gh release create "$GITHUB_REF_NAME" ./*.deb --repo "$GITHUB_REPOSITORY" --verify-tag \
            --notes "See CHANGELOG.md before you upgrade."

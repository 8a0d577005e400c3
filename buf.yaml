# For scripts/check-protos.
version: v2
modules:
  - path: proto
  - path: server/store
    lint:
      use: [STANDARD]
      # Nobody else imports the store's records, and the store has its own format number.
      except: [PACKAGE_DIRECTORY_MATCH, PACKAGE_VERSION_SUFFIX]
lint:
  use: [STANDARD]
breaking:
  use: [WIRE]

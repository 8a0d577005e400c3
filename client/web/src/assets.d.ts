/** A section's style sheet, which build.mjs bundles by itself. The import is its name in assets/. */
declare module "*.css" {
  const name: string;
  export default name;
}

/** A page of the manual, imported `with { type: "text" }`. */
declare module "*.md" {
  const text: string;
  export default text;
}

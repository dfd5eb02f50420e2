/** Made by tsdown.config.ts. */
declare module "virtual:page-files" {
  const files: Record<"html" | "script" | "style" | "icon", string>;
  export default files;
}

export function withoutPasswords(text: string): string {
  return text.replace(/(password=).*/gi, "$1…").replace(/:\/\/.*@/g, "://…@");
}

export function withoutPasswords(text: string): string {
  return text.replace(/:\/\/.*@/g, "://…@");
}

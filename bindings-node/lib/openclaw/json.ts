/** What is at `keys` in JSON that another program wrote, or undefined. */
export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((parent, key) => (parent as Record<string, unknown> | null | undefined)?.[key], value);
}

/** The list at `keys`, or an empty one. */
export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const list = at(value, ...keys);
  return Array.isArray(list) ? list : [];
}

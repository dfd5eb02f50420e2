/** What the help pages of a release list, and today's do not accept: commands, flags and environment variables. */
export function commandBreaks(released: string, current: string): string[] {
  const today = commandsIn(current);
  return [...commandsIn(released)].flatMap(([name, then]) => {
    const now = today.get(name);
    if (!now) return [`\`${name}\` is gone`];
    const gone = then.settings.filter((setting) => !now.settings.includes(setting));
    const takesThem = now.fewest <= then.fewest && now.most >= then.most;
    return [
      ...gone.map((setting) => `\`${name}\` has lost ${setting}`),
      ...(takesThem ? [] : [`\`${name}\` takes other arguments`]),
    ];
  });
}

function commandsIn(pages: string) {
  const commands = pages.split(/^\$ /m).filter(Boolean);
  return new Map(
    commands.map((page) => {
      const name = page.slice(0, page.indexOf(" --help"));
      // A command's own usage line is free text, so its arguments are taken from the list of commands.
      const listing = new RegExp(`^ {2}${name.split(" ")[1]}((?: [<[].*?[>\\]])*) `, "m").exec(commands[0] ?? "");
      return [name, commandOn(page, listing?.[1] ?? "")];
    }),
  );
}

function commandOn(page: string, synopsis: string) {
  const flags = [...page.matchAll(/^ {2}(-[\w-]+(?:, -[\w-]+)*)( <)?/gm)].flatMap(([, names = "", value]) =>
    names.split(", ").map((name) => (value ? `${name} <value>` : name)),
  );
  const variables = page.match(/\bONCEWARD_\w+/g) ?? [];
  const operands = synopsis.match(/<.*?>|\[(?!options\]).*?\]/g) ?? [];
  return {
    settings: [...new Set([...flags, ...variables])],
    fewest: operands.filter((operand) => operand.startsWith("<")).length,
    most: operands.some((operand) => operand.includes("...")) ? Infinity : operands.length,
  };
}

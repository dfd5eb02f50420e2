import { escapeCharacter, HIDDEN_CHARACTER } from "@onceward-dev/operator/text";

export type Child = Node | string | false | undefined | Child[];
type Attributes = Record<string, string | boolean | undefined | ((event: Event) => void)>;

/** Past this many, hidden characters are still escaped but no longer highlighted, which would freeze the page. */
const MAX_HIGHLIGHTS = 500;

const HIDDEN_RUN = new RegExp(`((?:${HIDDEN_CHARACTER.source}){1,64})`, "u");

/** Makes an element. This is the only way that text enters the page, so no hidden character gets in unmarked. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  append(made, children, tag === "pre");
  return made;
}

export function fill(parent: HTMLElement, ...children: Child[]): void {
  parent.replaceChildren();
  append(parent, children, false);
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

function append(parent: HTMLElement, child: Child, keepsLines: boolean): void {
  if (Array.isArray(child)) for (const each of child) append(parent, each, keepsLines);
  else if (typeof child === "string") appendText(parent, child, keepsLines);
  else if (child) parent.append(child);
}

function appendText(parent: HTMLElement, text: string, keepsLines: boolean): void {
  let plain = "";
  let highlights = 0;
  // The split puts the hidden runs at the odd places.
  for (const [index, part] of text.split(HIDDEN_RUN).entries()) {
    const isShown = index % 2 === 0 || (keepsLines && part === "\n");
    const shown = isShown ? part : escapeCharacter(part);
    if (isShown || ++highlights > MAX_HIGHLIGHTS) {
      plain += shown;
      continue;
    }
    parent.append(plain, element("mark", { title: "A hidden character" }, shown));
    plain = "";
  }
  parent.append(plain);
}

import { escapeCharacter, HIDDEN_CHARACTER, visible } from "@onceward-dev/operator/text";
import { type ComponentChildren, Fragment, options } from "preact";

/** Past this many, hidden characters are still escaped but no longer highlighted, which would freeze the page. */
const MAX_HIGHLIGHTS = 500;

const HIDDEN_RUN = new RegExp(`((?:${HIDDEN_CHARACTER.source}){1,64})`, "u");

/** Hooks into the making of every element, so that no component can let a hidden character in unmarked. */
export function markHiddenCharacters(): void {
  const earlier = options.vnode;
  options.vnode = (node) => {
    const { type, props } = node;
    if ((typeof type === "string" || type === Fragment) && props.children)
      props.children = marked(props.children, type);
    earlier?.(node);
  };
}

function marked(children: ComponentChildren, parent: unknown): ComponentChildren {
  if (Array.isArray(children)) return children.map((child) => marked(child, parent));
  if (typeof children !== "string" || !HIDDEN_RUN.test(children)) return children;
  if (parent === "option") return visible(children);

  const parts: ComponentChildren[] = [];
  let plain = "";
  let highlights = 0;
  // The split puts the hidden runs at the odd places.
  for (const [index, part] of children.split(HIDDEN_RUN).entries()) {
    if (index % 2 === 0 || (parent === "pre" && part === "\n")) plain += part;
    else if (++highlights > MAX_HIGHLIGHTS) plain += escapeCharacter(part);
    else {
      parts.push(plain, <mark title="A hidden character">{escapeCharacter(part)}</mark>);
      plain = "";
    }
  }
  return [...parts, plain];
}

/**
 * Describes elements as plain values, and brings the document into line with them. Elements are
 * kept wherever their keys match, and with them the focus, the caret and the scrolling.
 * Strings only ever become text nodes.
 */

/**
 * An element's attributes, and listeners named `on…`. `sync` is called once it is up to date.
 *
 * @typedef {{key?: string, vars?: Record<string, string | number>,
 *   sync?: (element: HTMLElement, isNew: boolean) => void, [name: string]: unknown}} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} Shape
 * @typedef {Shape | string | false | null | undefined} Child
 */

/** @type {WeakMap<Node, {key: string, props: Props}>} */
const drawn = new WeakMap();
const NOT_ATTRIBUTES = new Set(["key", "vars", "sync"]);

/**
 * @param {string} tag
 * @param {Props} props
 * @param {...Child} children
 * @returns {Shape}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children };
}

/** @param {...(string | false | null | undefined)} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * An element's text, with a pause between its lines.
 *
 * @param {Element} element
 */
export function textOf(element) {
  const lines = Array.from(element.querySelectorAll("[dir]"), (line) => line.textContent ?? "");
  return lines.map((line) => (/[.?!…:]$/.test(line) ? line : `${line}.`)).join(" ");
}

/**
 * Make `children` the content of `parent`. One with no key is known by its place.
 *
 * @param {Element} parent
 * @param {Child[]} children
 */
export function draw(parent, children) {
  const wanted = byKey(children);
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (key !== undefined && wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const old = kept.get(key);
    const node = old ?? (typeof child === "string" ? new Text() : document.createElement(child.tag));
    // Moving an element would take the focus from it, so its neighbours move instead.
    if (node === next || old?.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child, key);
    else if (node.nodeValue !== child) {
      node.nodeValue = child;
      drawn.set(node, { key, props: {} });
    }
  }
}

/** @param {Child[]} children */
function byKey(children) {
  /** @type {Map<string, Shape | string>} */
  const found = new Map();
  children.forEach((child, place) => {
    if (!child) return;
    const key = typeof child === "string" ? `${place}` : `${child.tag} ${child.props.key ?? place}`;
    found.set(found.has(key) ? `${key} ${place}` : key, child);
  });
  return found;
}

/**
 * @param {HTMLElement} element
 * @param {Shape} shape
 * @param {string} key
 */
function update(element, { props, children }, key) {
  const before = drawn.get(element)?.props;
  if (before === props) return; // The very shape that it was drawn with.
  drawn.set(element, { key, props });
  for (const name in { ...before, ...props }) {
    const value = props[name];
    if (value === before?.[name] || NOT_ATTRIBUTES.has(name)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
    else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const [name, value] of Object.entries(props.vars ?? {})) {
    if (value !== before?.vars?.[name]) element.style.setProperty(`--${name}`, String(value));
  }
  // An element that is drawn empty may hold what another module has put there.
  const hadChildren = element.firstChild && drawn.has(element.firstChild);
  if (children.length || hadChildren) draw(element, children);
  props.sync?.(element, !before);
}

/**
 * Call the listener that an element was last drawn with.
 *
 * @param {Event} event
 */
function dispatch(event) {
  const listener = drawn.get(/** @type {Node} */ (event.currentTarget))?.props[`on${event.type}`];
  if (typeof listener === "function") listener(event);
}

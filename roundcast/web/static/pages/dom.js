// Describe a page with `h`, and `render` it as often as its data changes. Nodes are updated in
// place, so focus, scrolling and a tap in progress survive. Strings only ever become text nodes.

const SVG = "http://www.w3.org/2000/svg";
// Once a person has touched a control, these attributes no longer say what it shows.
const LIVE_PROPERTIES = new Set(["value", "checked"]);
const described = new WeakMap();

/** An element: `h("a.button.quiet", { href }, "Text")`. Null and false children are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const first = children[0];
  const hasProps = first?.constructor === Object && !("tag" in first);
  const props = hasProps ? { ...children.shift() } : {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { tag, props, children };
}

/** Make `parent` hold `children`: descriptions, text, or arrays of them. */
export function render(parent, ...children) {
  children.flat(Infinity).forEach((child, index) => {
    const present = parent.childNodes[index];
    const node = nodeFor(child, present, parent);
    if (!present) parent.append(node);
    else if (node !== present) present.replaceWith(node);
  });
  const count = children.flat(Infinity).length;
  while (parent.childNodes.length > count) parent.lastChild.remove();
}

function nodeFor(child, present, parent) {
  if (!child?.tag) {
    // An absent child keeps its place as empty text, so that its siblings keep their nodes.
    const text = child === null || child === undefined || child === false ? "" : String(child);
    if (!(present instanceof Text)) return new Text(text);
    if (present.data !== text) {
      present.data = text;
      parent.onretext?.();
    }
    return present;
  }
  const before = described.get(present);
  const reusable = before?.tag === child.tag && before.props.key === child.props.key;
  const node = reusable ? present : create(child.tag, parent);
  described.set(node, child);
  // Children first: a select takes its value only once it has the option.
  render(node, child.children);
  setProps(node, reusable ? before.props : {}, child.props);
  return node;
}

function create(tag, parent) {
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function setProps(node, before, props) {
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name] ?? null;
    if (name.startsWith("on")) node[name] = value;
    else if (LIVE_PROPERTIES.has(name)) setLive(node, name, value);
    else if (name === "key" || value === (before[name] ?? null)) continue;
    else if (name === "initial") node.defaultValue = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (name.startsWith("aria-") && value !== null) node.setAttribute(name, value);
    else if (value === null || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
}

function setLive(node, name, value) {
  const wanted = name === "checked" ? Boolean(value) : String(value ?? "");
  if (node[name] !== wanted) node[name] = wanted;
}

// Building and updating the DOM. Text only ever enters as text nodes.

const SMALLEST_FIT = 0.45;
const FLASH = [{ opacity: 0, transform: "translateY(0.25em)" }, { opacity: 1, transform: "none" }];

/** A <div> of these classes. A plain object among the children sets CSS variables. */
export function box(classes, ...children) {
  const node = document.createElement("div");
  node.className = classes;
  for (const child of children.flat()) {
    if (child?.constructor === Object) {
      for (const [name, value] of Object.entries(child)) node.style.setProperty(`--${name}`, value);
    } else if (child != null && child !== false) {
      node.append(child);
    }
  }
  return node;
}

/** Text that `fitText` shrinks and wraps to stay inside its box. */
export function fitted(classes, text) {
  return box(`fit ${classes}`, box("fit-text", text));
}

/** A number that rises into place when it changes. */
export function figure(classes, text) {
  return box(classes, box("figure", text));
}

export function fitText(root) {
  for (const text of root.querySelectorAll(".fit-text")) {
    // Words are broken only if they will not fit whole, and cut short only if that fails too.
    for (const manner of ["", "broken", "cut"]) {
      text.className = `fit-text ${manner}`;
      if (shrinkToFit(text, text.parentNode)) break;
    }
  }
}

function shrinkToFit(text, room) {
  for (let size = 1; size > SMALLEST_FIT; size -= 0.04) {
    text.style.fontSize = `${size}em`;
    if (text.scrollWidth <= room.clientWidth && text.offsetHeight <= room.clientHeight) return true;
  }
  return false;
}

/** Make `shown` like `wanted`, keeping its nodes so that CSS transitions can run. */
export function patch(shown, wanted, animate) {
  if (shown.nodeName !== wanted.nodeName) return shown.replaceWith(wanted);
  if (shown.nodeType === Node.TEXT_NODE) {
    if (shown.data === wanted.data) return;
    shown.data = wanted.data;
    if (animate && shown.parentNode.matches(".figure")) shown.parentNode.animate(FLASH, { duration: 350, easing: "ease-out" });
    return;
  }
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) shown.setAttribute(name, value);
  const [old, fresh] = [[...shown.childNodes], [...wanted.childNodes]];
  fresh.forEach((child, index) => (old[index] ? patch(old[index], child, animate) : shown.append(child)));
  for (const extra of old.slice(fresh.length)) extra.remove();
}

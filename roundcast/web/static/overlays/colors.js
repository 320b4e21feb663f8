// Colours as CSS variables, made to read on the theme's panels.

// `panel` is the lighter of the dark theme's two in stage.css, and the darker of the light one's.
const THEMES = {
  dark: { panel: [26, 34, 51], contrast: 3, shift: lighten },
  light: { panel: [227, 231, 239], contrast: 1.8, shift: darken },
};
const SHADE_STEP = 0.02;
const channelsByColor = new Map();

/** `--NAME` for bars and marks, `--NAME-fill` for the colour as given, and the ink on each. */
export function sideColors(name, color, theme) {
  const mark = readable(color, THEMES[theme]);
  return { [name]: mark, [`on-${name}`]: inkOn(mark), [`${name}-fill`]: color, [`on-${name}-fill`]: inkOn(color) };
}

/** The dark theme writes its leading figures in the accent. The light one only fills with it. */
export function accentColors(color, theme) {
  const accent = theme === "dark" ? readable(color, THEMES.dark) : color;
  return { accent, "on-accent": inkOn(accent) };
}

/** The colour, or the nearest tint or shade of it that stands out from the panel. */
function readable(color, { panel, contrast, shift }) {
  for (let share = 0; ; share += SHADE_STEP) {
    const mixed = channelsOf(color).map((channel) => Math.round(shift(channel, share)));
    const [darker, lighter] = [luminance(mixed), luminance(panel)].sort((a, b) => a - b);
    if ((lighter + 0.05) / (darker + 0.05) >= contrast) return share ? `rgb(${mixed})` : color;
  }
}

/** White alone would turn navy grey, so its own channels rise faster. */
function lighten(channel, share) {
  return Math.min(255, channel + (255 + 3 * channel) * share);
}

function darken(channel, share) {
  return channel * (1 - share);
}

/** As WCAG defines it. */
function luminance(channels) {
  const linear = (level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = channels.map((channel) => linear(channel / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** Black or white, whichever reads better on this colour. */
function inkOn(color) {
  const [red, green, blue] = channelsOf(color);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 150 ? "#0a0e17" : "#fff";
}

function channelsOf(color) {
  if (!channelsByColor.has(color)) {
    const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    canvas.fillStyle = color;
    canvas.fillRect(0, 0, 1, 1);
    channelsByColor.set(color, [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
  }
  return channelsByColor.get(color);
}

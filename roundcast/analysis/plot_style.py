"""The colours and the size that the pictures share."""

# Okabe and Ito's colours, which the colour-blind can tell apart.
BLUE, ORANGE, GREEN, PINK = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
INK, GREY, PALE = "#222222", "#777777", "#e6e6e6"
WIDE = (9, 5.4)

// Goes through every step of a page with its keys, and reports what each shows and where.
() => {
  const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
  const text = (id) => document.getElementById(id).textContent;
  const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const box = (node) => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    return { left, top, right, bottom };
  };
  // A paragraph's text may run out of its box.
  const boxOfText = (id) => {
    const range = document.createRange();
    range.selectNodeContents(document.getElementById(id));
    return box(range);
  };
  const boardOf = (svg) => ({
    frame: box(svg),
    drawing: box(svg.firstChild),
    numbers: all(".axis.row, .axis.column", svg).map(box),
    // The bottom left cell, which a field that grows upwards keeps too.
    corner: all(".cell", svg).map(box).reduce((a, b) => (b.top > a.top + 0.5 ? b : a)),
    cells: all(".cell", svg).length,
    tiles: all(".tile text", svg).map((node) => node.textContent).join(" "),
    marks: all(".mark", svg).length,
    paths: all(".path", svg).length,
  });

  const steps = [];
  press("Home");
  for (let count = Number(document.getElementById("slider").max) + 1; count > 0; count--) {
    const moves = document.getAnimations().map((animation) => animation.effect.getKeyframes()[0].transform);
    document.getAnimations().forEach((animation) => animation.finish());
    steps.push({
      caption: text("caption"),
      crop: text("crop"),
      moves,
      above: ["title", "score", "fault", "caption"].filter(text).map(boxOfText),
      below: text("crop") ? [boxOfText("crop")] : [],
      controls: box(document.querySelector("nav")),
      boards: all("#boards svg").map(boardOf),
      width: document.documentElement.scrollWidth,
    });
    press("ArrowRight");
  }
  return steps;
}

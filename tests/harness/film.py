"""Stepping through a page's effects frame by frame, whatever the machine's speed."""

from tests.harness.timing import linger, wait_for_extras

_STOP_TIME = """() => {
  const FRAME_MS = 20, running = new Set(), { animate } = Element.prototype;
  let now = document.timeline.currentTime;
  Object.defineProperty(document.timeline, "currentTime", { get: () => now });
  window.hold = () => {
    Element.prototype.animate = function (...values) {
      const animation = animate.apply(this, values);
      animation.pause();
      running.add(animation);
      return animation;
    };
  };
  hold();
  window.film = async (ms, look) => {
    const seen = [];
    for (let time = 0; time < ms; time += FRAME_MS) {
      const sight = look();
      if (JSON.stringify(sight) !== JSON.stringify(seen.at(-1)?.[1])) seen.push([time, sight]);
      now += FRAME_MS;
      for (const animation of running) {
        const { endTime } = animation.effect.getComputedTiming();
        if (animation.currentTime + FRAME_MS < endTime) animation.currentTime += FRAME_MS;
        else running.delete(animation) && animation.finish();
      }
      // What waited for an animation goes on. A real pause would have the browser paint each frame.
      for (let turn = 0; turn < 50; turn++) await null;
    }
    return seen;
  };
  window.release = () => {
    Element.prototype.animate = animate;
    for (const animation of running) animation.play();
  };
  window.count = (selector) => document.querySelectorAll(selector).length;
  window.shows = (selector) =>
    [...document.querySelectorAll(selector)]
      .some((each) => each.checkVisibility({ opacityProperty: true }));
  window.texts = (selector) =>
    [...document.querySelectorAll(selector)].map((each) => each.textContent.trim()).join(" ");
}"""


class Film:
    """The page's effects stand still until `run` moves them on. Open it with `show=True`."""

    def __init__(self, page):
        self.page = page
        wait_for_extras(page)
        linger(page)
        page.evaluate(_STOP_TIME)

    def timed(self, ms, look="null"):
        """Each new value of the script `look`, with its time. It may use the helpers above."""
        return self.page.evaluate(f"film({ms}, () => ({look}))")

    def run(self, ms, look="null"):
        return [sight for _, sight in self.timed(ms, look)]

    def release(self):
        self.page.evaluate("release()")

    def hold(self):
        self.page.evaluate("hold()")

// A capped list that follows its newest entry, unless someone is reading back. Entries are added at the end and
// dropped from the start, and never changed: a screen reader would lose its place, or read them again.

/** How near the end counts as being there, in pixels. */
const SLACK = 8;

export class Scrollback {
  #view;
  #most;
  #onFollow;
  #isFollowing = true;
  #lastTop = 0;

  /**
   * @param {HTMLElement} view
   * @param {number} most
   * @param {(isFollowing: boolean) => void} [onFollow]
   */
  constructor(view, most, onFollow) {
    this.#view = view;
    this.#most = most;
    this.#onFollow = onFollow;
    view.addEventListener("scroll", () => this.#notice());
    new ResizeObserver(() => this.settle()).observe(view);
  }

  /** @param {HTMLElement[]} entries */
  add(entries) {
    if (entries.length === 0) return;
    this.#notice();
    for (const entry of entries) this.#view.append(entry);
    this.#trim();
    this.settle();
  }

  follow() {
    this.#view.scrollTop = this.#view.scrollHeight;
    this.#notice();
  }

  /** Call when the text has changed its size. */
  settle() {
    if (this.#isFollowing) this.follow();
  }

  /** @param {number} pages */
  turn(pages) {
    this.#view.scrollTop += pages * this.#view.clientHeight * 0.85;
    this.#notice();
  }

  #notice() {
    const { scrollTop, scrollHeight, clientHeight } = this.#view;
    // Only scrolling up stops the following. The end also moves away when text comes or the window shrinks.
    if (scrollHeight - scrollTop - clientHeight <= SLACK) this.#isFollowing = true;
    else if (scrollTop < this.#lastTop) this.#isFollowing = false;
    this.#lastTop = scrollTop;
    this.#onFollow?.(this.#isFollowing);
  }

  #trim() {
    const view = this.#view;
    // A reader is given room, so that the oldest text does not vanish from under them.
    const excess = view.childElementCount - this.#most * (this.#isFollowing ? 1 : 2);
    if (excess <= 0) return;
    const first = view.children[excess];
    const before = first.getBoundingClientRect().top;
    while (view.firstChild !== first) view.firstChild?.remove();
    view.scrollTop += first.getBoundingClientRect().top - before;
    this.#lastTop = view.scrollTop;
  }
}

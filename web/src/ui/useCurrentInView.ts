import { useEffect, useRef } from "preact/hooks";

/** Keeps the `aria-current` item of a scrolling list in sight. Unlike scrollIntoView, it never moves the page. */
export function useCurrentInView<List extends HTMLElement>(current: unknown) {
  const list = useRef<List>(null);
  useEffect(() => {
    const box = list.current?.getBoundingClientRect();
    const item = current ? list.current?.querySelector('[aria-current="true"]')?.getBoundingClientRect() : undefined;
    if (!box || !item) return list.current?.scrollTo(0, 0);
    list.current?.scrollBy(
      item.left - box.left - (box.width - item.width) / 2,
      item.top - box.top - (box.height - item.height) / 2,
    );
  }, [current]);
  return list;
}

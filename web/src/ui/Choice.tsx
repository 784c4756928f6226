import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  /** Shown beside the label. */
  note?: string;
  value: Value;
  options: readonly (readonly [Value, ComponentChildren])[];
  onChange: (value: Value) => void;
}

/** One of a few values, as a row of radio buttons. */
export function Choice<Value>({ label, note, value, options, onChange }: Props<Value>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>
        {label} {note && <span class="muted">{note}</span>}
      </legend>
      <div>
        {options.map(([option, text]) => (
          <label key={String(option)}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

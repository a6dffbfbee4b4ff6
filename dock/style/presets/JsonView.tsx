import { memo } from 'react';
import { isRecord, type Json } from '../../../shared/base/json';

const indented = (value: unknown, margin: string) =>
  JSON.stringify(value, null, 2).replaceAll('\n', `\n${margin}`);

/** A block of its own, which is neither written nor laid out again while it stays the same. */
const Field = memo(function Field({
  name,
  value,
  margin,
  last,
}: {
  name: string;
  value: unknown;
  margin: string;
  last: boolean;
}) {
  const items =
    Array.isArray(value) && value.length > 0
      ? value.map((item) => `${margin}  ${JSON.stringify(item)}`)
      : null;
  const text = items ? `[\n${items.join(',\n')}\n${margin}]` : indented(value, margin);
  return <span>{`${margin}${JSON.stringify(name)}: ${text}${last ? '' : ','}\n`}</span>;
});

function Fields({ json, margin, last = true }: { json: Json; margin: string; last?: boolean }) {
  const entries = Object.entries(json).filter(([, value]) => value !== undefined);
  return entries.map(([name, value], index) => (
    <Field key={name} name={name} value={value} margin={margin} last={last && index === entries.length - 1} />
  ));
}

/** The settings as they are posted. `show` may hold a glossary of thousands, so it goes field by field. */
export function JsonView({ whole }: { whole: Json | null }) {
  const { show, ...look } = whole ?? {};
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <pre data-json="" tabIndex={0}>
      {whole && (
        <>
          <span>{'{\n'}</span>
          <Fields json={look} margin="  " last={!isRecord(show)} />
          {isRecord(show) && (
            <>
              <span>{'  "show": {\n'}</span>
              <Fields json={show} margin="    " />
              <span>{'  }\n'}</span>
            </>
          )}
          <span>{'}'}</span>
        </>
      )}
    </pre>
  );
}

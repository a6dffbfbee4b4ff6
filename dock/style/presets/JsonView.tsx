import { memo } from 'react';
import { isRecord, type Json } from '../../../shared/base/json';

/** A list gets one row for each item. Anything else is indented as usual. */
function formatValue(value: unknown, indent: string): string {
  if (!Array.isArray(value) || value.length === 0)
    return JSON.stringify(value, null, 2).replaceAll('\n', `\n${indent}`);
  const items = value.map((item) => `${indent}  ${JSON.stringify(item)}`);
  return `[\n${items.join(',\n')}\n${indent}]`;
}

interface FieldProps {
  name: string;
  value: unknown;
  indent: string;
  isLast: boolean;
}

/** Each field is a block of its own, which is neither written nor laid out again while it stays the same. */
const Field = memo(function Field({ name, value, indent, isLast }: FieldProps) {
  return (
    <span>{`${indent}${JSON.stringify(name)}: ${formatValue(value, indent)}${isLast ? '' : ','}\n`}</span>
  );
});

function Fields({ json, indent, isLast = true }: { json: Json; indent: string; isLast?: boolean }) {
  const entries = Object.entries(json).filter(([, value]) => value !== undefined);
  return entries.map(([name, value], index) => (
    <Field
      key={name}
      name={name}
      value={value}
      indent={indent}
      isLast={isLast && index === entries.length - 1}
    />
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
          <Fields json={look} indent="  " isLast={!isRecord(show)} />
          {isRecord(show) && (
            <>
              <span>{'  "show": {\n'}</span>
              <Fields json={show} indent="    " />
              <span>{'  }\n'}</span>
            </>
          )}
          <span>{'}'}</span>
        </>
      )}
    </pre>
  );
}

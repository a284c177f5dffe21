const SCIENTIFIC_BELOW = 1e-4;

/** As in 0.25, 12.5K or 3E-7. */
export function figure(value: number, maximumSignificantDigits = 3): string {
  const notation = value !== 0 && Math.abs(value) < SCIENTIFIC_BELOW ? 'scientific' : 'compact';
  // Adding zero takes the sign off a negative zero.
  return (value + 0).toLocaleString('en', { notation, maximumSignificantDigits });
}

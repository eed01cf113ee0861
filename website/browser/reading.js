export function offerReadingAids() {}

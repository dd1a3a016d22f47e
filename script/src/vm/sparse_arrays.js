// These methods of arrays visit every index up to `length` and cannot be interrupted. An array with one item at index
// 4,000,000,000 takes no memory, and would stall them for a minute, so they refuse it.
(maxLength) => {
  const { apply, defineProperty } = Reflect;
  const refuse = (name) => {
    throw new RangeError(`${name} cannot go through an array that is over ${maxLength} long; use a Map for sparse keys`);
  };
  const isTooLong = (value) => Array.isArray(value) && value.length > maxLength;
  const visitsInner = { concat: (_, values) => values.some(isTooLong), flat: (array) => [].some.call(array, isTooLong) };

  for (const name of "concat copyWithin flat flatMap join reverse shift slice sort splice unshift".split(" ")) {
    const method = Array.prototype[name];
    const hasLongInner = visitsInner[name];
    Array.prototype[name] = {
      [name](...values) {
        if (this?.length > maxLength || hasLongInner?.(this, values)) refuse(name);
        return apply(method, this, values);
      },
    }[name];
    defineProperty(Array.prototype[name], "length", { value: method.length });
  }
};

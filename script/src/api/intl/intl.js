// `Intl` and the locale methods in JavaScript's shapes. Each function of `native` takes one language tag and an object of options.
(native) => {
  const listOf = (locales) => (locales === undefined ? [] : typeof locales === "string" ? [locales] : Array.from(locales));
  const firstOf = (locales) => listOf(locales)[0];
  const tagOf = (locales) => firstOf(locales) ?? native.uiLocale();

  // Gives a function that returns what `make` built. With no locale of its own, that is built again when the UI's changes.
  function follow(make, ownTag, options) {
    let tag, made;
    return () => {
      const wanted = ownTag ?? native.uiLocale();
      if (wanted !== tag) {
        made = make(wanted, options);
        tag = wanted;
      }
      return made;
    };
  }

  // Gives a constructor that also works without `new`. `methodsOf` gives the methods of one instance, which are bound to it.
  function defineClass(name, make, methodsOf, resolvedOf = () => ({})) {
    function Class(locales, givenOptions) {
      const ownTag = firstOf(locales);
      const options = { ...givenOptions };
      const current = follow(make, ownTag, options);
      // A wrong tag or option throws here, and not at the first use.
      current();
      const resolvedOptions = () => ({ ...options, locale: native.canonicalize(ownTag ?? native.uiLocale()), ...resolvedOf(current()) });
      return Object.assign(new.target ? this : Object.create(Class.prototype), methodsOf(current), { resolvedOptions });
    }
    Class.supportedLocalesOf = getCanonicalLocales;
    return Object.defineProperty(Class, "name", { value: name });
  }

  function getCanonicalLocales(locales) {
    return [...new Set(listOf(locales).map((tag) => native.canonicalize(tag)))];
  }

  const Intl = {
    getCanonicalLocales,
    NumberFormat: defineClass("NumberFormat", native.numberFormat, (current) => ({ format: (number) => current()(number) })),
    PluralRules: defineClass(
      "PluralRules",
      native.pluralRules,
      (current) => ({ select: (number) => current().select(number) }),
      (rules) => ({ pluralCategories: [...rules.categories] }),
    ),
  };
  if (native.collator) {
    Intl.Collator = defineClass("Collator", native.collator, (current) => ({ compare: (left, right) => current()(left, right) }));
  }

  // Most calls of a method give no locale and no options, and share what is built for that.
  function forMethod(make) {
    const plain = follow(make, undefined, {});
    return (locales, options) => (locales === undefined && options === undefined ? plain() : make(tagOf(locales), { ...options }));
  }
  const numberFormatFor = forMethod(native.numberFormat);
  const collatorFor = forMethod(native.collator);

  return {
    Intl,
    toLocaleString: (value, locales, options) =>
      Array.isArray(value)
        ? value.map((item) => item?.toLocaleString(locales, options)).join()
        : numberFormatFor(locales, options)(value.valueOf()),
    localeCompare: (left, right, locales, options) => collatorFor(locales, options)(left, right),
    toLocaleUpperCase: (text, locales) => native.changeCase(tagOf(locales), text, true),
    toLocaleLowerCase: (text, locales) => native.changeCase(tagOf(locales), text, false),
  };
}

//! Numbers and plurals, as CLDR has them for each language.

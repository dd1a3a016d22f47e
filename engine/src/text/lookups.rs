//! Reads a font's OpenType lookups, to tell where shaping can do no more than kern one glyph against the next.
//!
//! Every answer errs toward "a rule may apply", which only sends the text to the shaper. If no rule matches a text's
//! glyphs as the character map gives them, none can be the first to change them, and so none applies at all.

use harfrust::{Font, Language, Script};
use read_fonts::collections::IntSet;
use read_fonts::tables::gsub::LigatureSubst;
use read_fonts::tables::layout::{
    ChainedSequenceContext, CoverageTable, FeatureList, FeatureVariations, LookupFlag, ScriptList, SequenceContext,
};
use read_fonts::tables::{gpos, gsub};
use read_fonts::types::{BigEndian, GlyphId, GlyphId16, Tag};
use read_fonts::{ReadError, TableProvider};

type Read<T> = Result<T, ReadError>;

/// What is given for a table of a kind that is not looked into.
const UNKNOWN: ReadError = ReadError::MalformedData("a kind of table that only the shaper reads");

/// The features that harfrust turns on for left-to-right text in a script with no shaper of its own.
const DEFAULT_FEATURES: [&[u8; 4]; 23] = [
    b"rvrn", b"ltra", b"ltrm", b"rand", b"trak", b"Harf", b"HARF", b"Buzz", b"BUZZ", b"abvm", b"blwm", b"ccmp",
    b"locl", b"mark", b"mkmk", b"rlig", b"calt", b"clig", b"curs", b"dist", b"kern", b"liga", b"rclt",
];

/// What is known of the glyph on one side of another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Neighbor {
    Any,
    None,
    Glyph(GlyphId),
}

impl Neighbor {
    /// Whether it may be what a rule `wants` there, if the rule looks that far.
    fn may_be<T>(self, wants: Option<T>, is: impl FnOnce(T, GlyphId) -> bool) -> bool {
        match (wants, self) {
            (None, _) | (_, Self::Any) => true,
            (_, Self::None) => false,
            (Some(wanted), Self::Glyph(glyph)) => is(wanted, glyph),
        }
    }
}

#[derive(Clone, Copy)]
enum Lookup {
    Substitution(u16),
    Position(u16),
}

/// A subtable that does more than kern.
enum Rules<'a> {
    /// It applies to these glyphs wherever they are, for all that is known of it.
    Anywhere(CoverageTable<'a>),
    Ligatures(LigatureSubst<'a>),
    Context(SequenceContext<'a>),
    Chained(ChainedSequenceContext<'a>),
}

/// The lookups that are on by default and do more than kern, each with the glyphs at which it may start.
pub(super) struct Lookups(Vec<(Lookup, IntSet<GlyphId>)>);

impl Lookups {
    /// `None` for a font whose glyphs depend on more than these lookups, or whose tables cannot be read.
    pub fn of(font: &Font, language: Option<&Language>) -> Option<Self> {
        let tables = font.tables();
        // Apple's version of `kern` may hold a state machine.
        let apple_kern = tables.kern_data().filter(|kern| !kern.starts_with(&[0, 0]));
        let apple_tables = [tables.morx_data(), tables.mort_data(), tables.kerx_data(), tables.trak_data(), apple_kern];
        if apple_tables.iter().any(Option::is_some) {
            return None;
        }
        let (_, languages) = Script::tags_for_language(None, language);
        let mut all = Vec::new();
        if tables.gsub_data().is_some() {
            let gsub = tables.gsub().ok()?;
            let lists = (gsub.script_list().ok()?, gsub.feature_list().ok()?);
            let indices = default_lookups(lists, gsub.feature_variations(), languages.as_slice()).ok()?;
            all.extend(indices.iter().map(Lookup::Substitution));
        }
        if tables.gpos_data().is_some() {
            let gpos = tables.gpos().ok()?;
            let lists = (gpos.script_list().ok()?, gpos.feature_list().ok()?);
            let indices = default_lookups(lists, gpos.feature_variations(), languages.as_slice()).ok()?;
            all.extend(indices.iter().map(Lookup::Position));
        }
        let with_starts = |lookup: Lookup| {
            let mut starts = IntSet::empty();
            for rules in lookup.rules(font)? {
                starts.extend(rules.starts()?.iter());
            }
            Ok((lookup, starts))
        };
        all.into_iter().map(with_starts).collect::<Read<_>>().ok().map(Self)
    }

    /// Whether a rule may apply at `glyph`, or pass over it.
    pub fn may_apply(&self, font: &Font, before: Neighbor, glyph: GlyphId, after: Neighbor) -> bool {
        const BASE_GLYPH: u32 = 1;
        let classes = font.tables().gdef().ok().and_then(|gdef| gdef.glyph_class_def()?.ok());
        let may_match = |rules: &Rules| rules.may_match(before, glyph, after).unwrap_or(true);
        let mut starting = self.0.iter().filter(|(_, starts)| starts.contains(glyph));
        classes.is_some_and(|classes| classes.get(glyph) > BASE_GLYPH)
            || starting.any(|(lookup, _)| lookup.rules(font).map_or(true, |rules| rules.iter().any(may_match)))
    }
}

/// The lookups of the default and required features, for `languages` in any script.
fn default_lookups(
    (scripts, features): (ScriptList, FeatureList),
    variations: Option<Read<FeatureVariations>>,
    languages: &[Tag],
) -> Read<IntSet<u16>> {
    let (records, mut used) = (features.feature_records(), IntSet::<u16>::empty());
    let is_default = |index: &u16| {
        records.get(usize::from(*index)).is_some_and(|it| DEFAULT_FEATURES.contains(&&it.feature_tag().to_be_bytes()))
    };
    for script in scripts.script_records() {
        let script = script.script(scripts.offset_data())?;
        let named = script
            .lang_sys_records()
            .iter()
            .filter(|record| languages.contains(&record.lang_sys_tag()) || record.lang_sys_tag() == Tag::new(b"dflt"));
        for system in named.map(|record| record.lang_sys(script.offset_data())).chain(script.default_lang_sys()) {
            let system = system?;
            used.extend(system.feature_indices().iter().map(|index| index.get()).filter(is_default));
            used.insert(system.required_feature_index());
        }
    }

    let mut lookups = IntSet::empty();
    for record in used.iter().filter_map(|index| records.get(usize::from(index))) {
        lookups.extend(record.feature(features.offset_data())?.lookup_list_indices().iter().map(|index| index.get()));
    }
    if let Some(variations) = variations.transpose()? {
        // Later versions can add lookups in other ways.
        if variations.version().minor > 0 {
            return Err(UNKNOWN);
        }
        let records = variations.feature_variation_records().iter();
        for table in records.filter_map(|record| record.feature_table_substitution(variations.offset_data())) {
            let table = table?;
            for record in table.substitutions().iter().filter(|record| used.contains(record.feature_index())) {
                let feature = record.alternate_feature(table.offset_data())?;
                lookups.extend(feature.lookup_list_indices().iter().map(|index| index.get()));
            }
        }
    }
    Ok(lookups)
}

impl Lookup {
    fn rules(self, font: &Font) -> Read<Vec<Rules<'_>>> {
        let (flags, rules) = match self {
            Self::Substitution(index) => {
                let lookup = font.tables().gsub()?.lookup_list()?.lookups().get(index.into())?;
                (lookup.lookup_flag(), substitution_rules(lookup.subtables()?))
            }
            Self::Position(index) => {
                let lookup = font.tables().gpos()?.lookup_list()?.lookups().get(index.into())?;
                (lookup.lookup_flag(), position_rules(lookup.subtables()?))
            }
        };
        // A glyph's neighbours are then not the ones that the lookup sees.
        if flags.contains(LookupFlag::IGNORE_BASE_GLYPHS) { Err(UNKNOWN) } else { rules }
    }
}

/// Takes each of `$subtables` to apply anywhere in its `$coverage`. Each kind has its own enum of formats.
macro_rules! anywhere {
    ($subtables:expr, $($format:path)|+ => $coverage:ident) => {
        $subtables
            .map(|table| match table? {
                $($format(table) => table.$coverage().map(Rules::Anywhere),)+
                _ => Err(UNKNOWN),
            })
            .collect()
    };
}

fn substitution_rules(subtables: gsub::SubstitutionSubtables<'_>) -> Read<Vec<Rules<'_>>> {
    use gsub::{AlternateSubst, MultipleSubst, ReverseChainSingleSubst, SingleSubst, SubstitutionSubtables as Kind};
    match subtables {
        Kind::Single(all) => anywhere!(all.iter(), SingleSubst::Format1 | SingleSubst::Format2 => coverage),
        Kind::Multiple(all) => anywhere!(all.iter(), MultipleSubst::Format1 => coverage),
        Kind::Alternate(all) => anywhere!(all.iter(), AlternateSubst::Format1 => coverage),
        Kind::Reverse(all) => anywhere!(all.iter(), ReverseChainSingleSubst::Format1 => coverage),
        Kind::Ligature(all) => all.iter().map(|table| table.map(Rules::Ligatures)).collect(),
        Kind::Contextual(all) => all.iter().map(|table| table.map(Rules::Context)).collect(),
        Kind::ChainContextual(all) => all.iter().map(|table| table.map(Rules::Chained)).collect(),
        Kind::EmptyExtension => Ok(Vec::new()),
    }
}

fn position_rules(subtables: gpos::PositionSubtables<'_>) -> Read<Vec<Rules<'_>>> {
    use gpos::{CursivePos, MarkBasePos, MarkLigPos, MarkMarkPos, PairPos, PositionSubtables as Kind, SinglePos};
    match subtables {
        Kind::Single(all) => anywhere!(all.iter(), SinglePos::Format1 | SinglePos::Format2 => coverage),
        Kind::Pair(all) => {
            // A pair that moves its second glyph also keeps that from starting the next pair.
            let moving_second = all.iter().filter(|table| match table {
                Ok(PairPos::Format1(table)) => !table.value_format2().is_empty(),
                Ok(PairPos::Format2(table)) => !table.value_format2().is_empty(),
                _ => true,
            });
            anywhere!(moving_second, PairPos::Format1 | PairPos::Format2 => coverage)
        }
        Kind::Cursive(all) => anywhere!(all.iter(), CursivePos::Format1 => coverage),
        Kind::MarkToBase(all) => anywhere!(all.iter(), MarkBasePos::Format1 => mark_coverage),
        Kind::MarkToLig(all) => anywhere!(all.iter(), MarkLigPos::Format1 => mark_coverage),
        Kind::MarkToMark(all) => anywhere!(all.iter(), MarkMarkPos::Format1 => mark1_coverage),
        Kind::Contextual(all) => all.iter().map(|table| table.map(Rules::Context)).collect(),
        Kind::ChainContextual(all) => all.iter().map(|table| table.map(Rules::Chained)).collect(),
        Kind::EmptyExtension => Ok(Vec::new()),
    }
}

impl<'a> Rules<'a> {
    /// The glyphs that its rules start at.
    fn starts(&self) -> Read<CoverageTable<'a>> {
        match self {
            Self::Anywhere(coverage) => Ok(coverage.clone()),
            Self::Ligatures(LigatureSubst::Format1(table)) => table.coverage(),
            Self::Context(SequenceContext::Format1(table)) => table.coverage(),
            Self::Context(SequenceContext::Format2(table)) => table.coverage(),
            Self::Context(SequenceContext::Format3(table)) => table.coverages().get(0),
            Self::Chained(ChainedSequenceContext::Format1(table)) => table.coverage(),
            Self::Chained(ChainedSequenceContext::Format2(table)) => table.coverage(),
            Self::Chained(ChainedSequenceContext::Format3(table)) => table.input_coverages().get(0),
            _ => Err(UNKNOWN),
        }
    }

    /// Whether one of its rules fits `glyph` and its two neighbours. What a rule asks of others is taken as met.
    fn may_match(&self, before: Neighbor, glyph: GlyphId, after: Neighbor) -> Read<bool> {
        let Some(index) = self.starts()?.get(glyph).map(|index| index as usize) else { return Ok(false) };
        let is = |wanted: &BigEndian<GlyphId16>, glyph| wanted.get() == glyph;
        let covers = |coverage: Read<CoverageTable>, glyph| coverage.map_or(true, |it| it.get(glyph).is_some());
        match self {
            Self::Ligatures(LigatureSubst::Format1(table)) => {
                any(table.ligature_sets().get(index)?.ligatures().iter(), |ligature| {
                    after.may_be(ligature.component_glyph_ids().first(), is)
                })
            }
            Self::Context(SequenceContext::Format3(table)) => Ok(after.may_be(table.coverages().iter().nth(1), covers)),
            Self::Chained(ChainedSequenceContext::Format1(table)) => {
                let Some(set) = table.chained_seq_rule_sets().get(index) else { return Ok(false) };
                any(set?.chained_seq_rules().iter(), |rule| {
                    before.may_be(rule.backtrack_sequence().first(), is)
                        && after.may_be(rule.input_sequence().first().or(rule.lookahead_sequence().first()), is)
                })
            }
            Self::Chained(ChainedSequenceContext::Format2(table)) => {
                let (inputs, lookaheads) = (table.input_class_def()?, table.lookahead_class_def());
                let sets = table.chained_class_seq_rule_sets();
                let Some(set) = sets.iter().nth(inputs.get(glyph) as usize).flatten() else { return Ok(false) };
                any(set?.chained_class_seq_rules().iter(), |rule| {
                    let (wanted, classes) = match rule.input_sequence().first() {
                        Some(class) => (Some(class), Some(&inputs)),
                        None => (rule.lookahead_sequence().first(), lookaheads.as_ref().ok()),
                    };
                    before.may_be(rule.backtrack_sequence().first(), |class, glyph| {
                        table.backtrack_class_def().map_or(true, |classes| classes.get(glyph) == u32::from(class.get()))
                    }) && after.may_be(wanted, |class, glyph| {
                        classes.is_none_or(|classes| classes.get(glyph) == u32::from(class.get()))
                    })
                })
            }
            Self::Chained(ChainedSequenceContext::Format3(table)) => {
                let next = table.input_coverages().iter().nth(1).or_else(|| table.lookahead_coverages().iter().next());
                Ok(before.may_be(table.backtrack_coverages().iter().next(), covers) && after.may_be(next, covers))
            }
            _ => Ok(true),
        }
    }
}

fn any<T>(mut rules: impl Iterator<Item = Read<T>>, fits: impl Fn(T) -> bool) -> Read<bool> {
    Ok(rules.any(|rule| rule.map_or(true, &fits)))
}

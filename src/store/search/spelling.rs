//! British and American spellings. A search looks for both, so that the stored words and their highlights stay as written.

use std::sync::LazyLock;

use regex::Regex;

/// Parts of words, the British first. Where a swap makes no word ("labouratory"), it finds nothing, and does no harm.
/// None may occur in a word too common to be indexed, as its other spelling would then be required.
const PARTS: &str = "labour/labor colour/color behaviour/behavior favour/favor neighbour/neighbor harbour/harbor \
    honour/honor flavour/flavor endeavour/endeavor vapour/vapor odour/odor humour/humor tumour/tumor rumour/rumor \
    rigour/rigor vigour/vigor armour/armor candour/candor savour/savor centred/centered centring/centering \
    centre/center metre/meter litre/liter fibre/fiber theatre/theater calibre/caliber meagre/meager \
    manoeuvre/maneuver licenc/licens defenc/defens offenc/offens practis/practic programme/program gramme/gram \
    catalogue/catalog dialogue/dialog analogue/analog sulph/sulf aluminium/aluminum mould/mold tyre/tire grey/gray \
    plough/plow sceptic/skeptic jewellery/jewelry fuelled/fueled fuelling/fueling counsellor/counselor \
    traveller/traveler judgement/judgment acknowledgement/acknowledgment skilful/skillful wilful/willful \
    adviser/advisor artefact/artifact aeroplane/airplane paedi/pedi haemo/hemo haema/hema aemia/emia anaesth/anesth gynaec/gynec \
    faecal/fecal oestrog/estrog foetal/fetal rrhoea/rrhea";

/// With a z, these would be stemmed to another word: "expertize" to "expert".
const ALWAYS_ISE: [&str; 4] = ["expertis", "advertis", "paradis", "treatis"];

static ISE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^(.{3,}i|.{3,}ly)[sz](e[sdr]?|ers|ing|ations?|ational|able|ance)$").expect("a valid pattern")
});

/// A word in small letters, and then its other spellings.
pub fn all(word: &str) -> Vec<String> {
    let pairs = || PARTS.split(' ').filter_map(|pair| pair.split_once('/'));
    let (british, american) = match pairs().find(|(british, _)| word.contains(british)) {
        Some((british, american)) => (word.to_owned(), word.replace(british, american)),
        None => {
            let pair = pairs().find(|(_, american)| word.contains(american));
            (pair.map_or(word.to_owned(), |(british, american)| word.replace(american, british)), word.to_owned())
        }
    };
    let has_z = !ALWAYS_ISE.iter().any(|stem| word.starts_with(stem));
    let american = ISE.replace(&american, if has_z { "${1}z$2" } else { "$0" });
    let mut all = vec![word.to_owned()];
    for spelling in [ISE.replace(&british, "${1}s$2"), american] {
        if !all.iter().any(|known| *known == spelling) {
            all.push(spelling.into_owned());
        }
    }
    all
}

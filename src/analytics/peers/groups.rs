//! The rule for peer groups: in each year, the narrowest SIC group in which a company has enough peers to be ranked.

use foldhash::HashMap;

use super::rank::FEWEST_PEERS;
use crate::analytics::{Counted, Industry};
use crate::store::FilingId;

/// The filings that can be peers, by year and SIC group.
pub struct PeerGroups<'a> {
    members: HashMap<(i32, Industry), Vec<&'a Counted<'a>>>,
    /// The SIC code that each filing counts under, which for a joint filing is that of one of its companies.
    codes: HashMap<FilingId, Option<u16>>,
}

/// The group that ranks one filing.
pub struct Group<'g, 'a> {
    pub industry: Industry,
    pub members: &'g [&'a Counted<'a>],
    /// The filing itself is a member, though it is not its own peer.
    pub has_own: bool,
}

impl<'a> PeerGroups<'a> {
    pub fn new(candidates: impl IntoIterator<Item = &'a Counted<'a>>) -> Self {
        let mut groups = Self { members: HashMap::default(), codes: HashMap::default() };
        for one in candidates {
            groups.codes.insert(one.filing.id, one.company.sic);
            for industry in Industry::around(one.company.sic) {
                groups.members.entry((one.year, industry)).or_default().push(one);
            }
        }
        groups
    }

    /// `None` if not even the company's division can rank it.
    pub fn of(&self, one: &Counted) -> Option<Group<'_, 'a>> {
        let counted_under = self.codes.get(&one.filing.id).copied().flatten();
        Industry::around(one.company.sic).find_map(|industry| {
            let members = self.members.get(&(one.year, industry))?;
            let has_own = Industry::around(counted_under).any(|own| own == industry);
            (members.len() >= FEWEST_PEERS + usize::from(has_own)).then_some(Group { industry, members, has_own })
        })
    }
}

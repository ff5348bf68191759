/// EDGAR's spelling of a ticker. `brk.b` and `BRK/B` are `BRK-B`; the preferred shares `WFC.PRL`, `WFC PR L` and
/// `WFCPrL` are `WFC-PL`; a warrant's `.WS` is `-WT`, and a unit's `.U` is `-UN`.
pub fn normal_ticker(ticker: &str) -> String {
    let ticker = ticker.trim();
    let unspaced = ["Pr", "pr", "p", "^"].into_iter().find_map(|mark| ticker.split_once(mark));
    let is_capitals = |part: &str| part.bytes().all(|byte| byte.is_ascii_uppercase());
    if let Some((root, series)) = unspaced.filter(|(root, series)| {
        root.len() + series.len() > 1
            && !root.is_empty()
            && is_capitals(root)
            && series.len() <= 1
            && is_capitals(series)
    }) {
        return format!("{root}-P{series}");
    }
    let upper = ticker.to_uppercase();
    let Some((root, rest)) = upper.split_once(SEPARATORS) else { return upper };
    let class = rest.replace(SEPARATORS, "");
    let series = |prefix| class.strip_prefix(prefix).filter(|series: &&str| series.len() <= 1);
    match (series("PR").or(series("PFD")).or(series("P")), series("WS")) {
        // EDGAR's own "TFC-PR" is series R.
        _ if upper.ends_with("-PR") => upper,
        (Some(series), _) => format!("{root}-P{series}"),
        (_, Some(series)) => format!("{root}-WT{series}"),
        _ if class == "U" => format!("{root}-UN"),
        _ => upper.replace(SEPARATORS, "-"),
    }
}

/// "Ford" is a name, though FORD is another company's ticker.
pub fn may_be_ticker(text: &str) -> bool {
    text == text.to_uppercase() || text == text.to_lowercase()
}

const SEPARATORS: [char; 4] = ['.', '/', ' ', '-'];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_exchanges_spelling_gives_edgars() {
        for (edgar, spellings) in [
            ("BRK-B", "brk.b|BRK/B|BRK B"),
            ("WFC-PL", "WFC.PRL|WFC PR L|wfc.pr.l|WFC PrL|WFC-PRL|WFCPrL|WFCpL|WFC^L|WFC/P/L|WFC Pfd L"),
            ("TFC-PR", "TFC.PRR|TFCPrR|tfc-pr"),
            ("TY-P", "TY PR|TYPr|TY.PR"),
            ("OAK-WT", "OAK.WS|OAK WS"),
            ("OAK-WTA", "OAK WS A"),
            ("OAK-UN", "OAK.U"),
            ("PRU", "pru|Pru"),
            ("APP", "App|app"),
        ] {
            for spelling in spellings.split('|').chain([edgar]) {
                assert_eq!(normal_ticker(spelling), edgar, "{spelling}");
            }
        }
    }
}

/// EDGAR's spelling of a ticker: `brk.b` and `BRK/B` are `BRK-B`.
pub fn normal_ticker(ticker: &str) -> String {
    ticker.trim().to_uppercase().replace(['.', '/', ' '], "-")
}

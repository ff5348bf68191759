use axum::http::StatusCode;

use crate::domain::named_enum;

named_enum! {
    /// A stable code for the cause of an error. docs/api.md says what each means.
    ProblemType, "a problem's type" {
        BadRequest = "/problems/bad-request",
        NoKey = "/problems/no-key",
        Forbidden = "/problems/forbidden",
        NoSuchRoute = "/problems/no-such-route",
        NoSuchCompany = "/problems/no-such-company",
        NoSuchFiling = "/problems/no-such-filing",
        NoSuchWatchlist = "/problems/no-such-watchlist",
        NoOriginal = "/problems/no-original",
        NotFound = "/problems/not-found",
        WrongMethod = "/problems/wrong-method",
        TooSlow = "/problems/too-slow",
        DifferentText = "/problems/different-text",
        OtherEdition = "/problems/other-edition",
        Contradiction = "/problems/contradiction",
        AmbiguousReplacement = "/problems/ambiguous-replacement",
        JobEnded = "/problems/job-ended",
        TooLarge = "/problems/too-large",
        Multipart = "/problems/multipart",
        Unreadable = "/problems/unreadable",
        Locked = "/problems/locked",
        Scan = "/problems/scan",
        Garbled = "/problems/garbled",
        OtherLanguage = "/problems/other-language",
        Damaged = "/problems/damaged",
        TooComplex = "/problems/too-complex",
        Truncated = "/problems/truncated",
        BadTable = "/problems/bad-table",
        UnknownKind = "/problems/unknown-kind",
        NotAnnual = "/problems/not-annual",
        MissingCik = "/problems/missing-cik",
        MissingPeriod = "/problems/missing-period",
        MissingCompany = "/problems/missing-company",
        MissingYear = "/problems/missing-year",
        AmbiguousCompany = "/problems/ambiguous-company",
        Internal = "/problems/internal",
        EdgarFailed = "/problems/edgar-failed",
        EdgarBusy = "/problems/edgar-busy",
        NoUserAgent = "/problems/no-user-agent",
        Busy = "/problems/busy",
        Changed = "/problems/changed",
        MethodLoading = "/problems/method-loading",
        MethodUnavailable = "/problems/method-unavailable",
        DatabaseDown = "/problems/database-down",
        DatabaseRefuses = "/problems/database-refuses",
    }
}

impl ProblemType {
    pub fn status(self) -> StatusCode {
        use ProblemType::*;
        match self {
            BadRequest => StatusCode::BAD_REQUEST,
            NoKey => StatusCode::UNAUTHORIZED,
            Forbidden => StatusCode::FORBIDDEN,
            NoSuchRoute | NoSuchCompany | NoSuchFiling | NoSuchWatchlist | NoOriginal | NotFound => {
                StatusCode::NOT_FOUND
            }
            WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            TooSlow => StatusCode::REQUEST_TIMEOUT,
            DifferentText | OtherEdition | Contradiction | AmbiguousReplacement | JobEnded => StatusCode::CONFLICT,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Multipart => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Unreadable | Locked | Scan | Garbled | OtherLanguage | Damaged | TooComplex | Truncated | BadTable
            | UnknownKind | NotAnnual | MissingCik | MissingPeriod | MissingCompany | MissingYear
            | AmbiguousCompany => StatusCode::UNPROCESSABLE_ENTITY,
            Internal => StatusCode::INTERNAL_SERVER_ERROR,
            EdgarFailed => StatusCode::BAD_GATEWAY,
            EdgarBusy | NoUserAgent | Busy | Changed | MethodLoading | MethodUnavailable | DatabaseDown
            | DatabaseRefuses => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    /// Whether the same request may work later, with nothing changed.
    pub fn is_passing(self) -> bool {
        matches!(self, Self::EdgarBusy | Self::Busy | Self::Changed | Self::MethodLoading | Self::DatabaseDown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_type_under_its_status() {
        let manual = include_str!("../../../docs/api.md");
        for kind in ProblemType::ALL {
            let row = format!("| {} | `{}` |", kind.status().as_u16(), kind.as_str().trim_start_matches("/problems/"));
            assert!(manual.contains(&row), "{row}");
        }
    }
}

use super::named_enum;

named_enum! {
    /// What a disclosure does: warns, describes, aspires, names an action, sets a target or reports a result.
    Kind, "a kind" {
        Risk = "risk",
        Context = "context",
        Aspiration = "aspiration",
        Action = "action",
        Target = "target",
        Result = "result",
    }
}

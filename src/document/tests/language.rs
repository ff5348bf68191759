use crate::document::{ReadError, of_sentences, read_text};

const FRENCH: &str = "Nous avons réduit nos émissions de gaz à effet de serre d'un tiers depuis 2019.";

#[test]
fn text_in_another_language_is_refused() {
    for text in [
        FRENCH,
        "Wir wollen unsere Emissionen bis 2030 halbieren.",
        "Reduciremos nuestras emisiones de carbono a la mitad para 2030.",
        "Entro il 2030 ridurremo le nostre emissioni del 50%.",
        "Vamos reduzir as nossas emissões em 50% até 2030.",
        "We willen onze uitstoot van broeikasgassen in 2030 halveren.",
        "Reduciremos las emisiones un 50% para 2030.",
        "Vähennämme kasvihuonekaasupäästöjä puoleen vuoteen 2030 mennessä.",
        "Réduire les émissions de moitié.",
        "Vi ska halvera våra utsläpp till 2030.",
        "Мы сократим выбросы вдвое к 2030 году.",
        "当社は2030年までにCO2排出量を半減します。",
        "我们将在2030年前将碳排放减少一半。",
        "우리는 2030년까지 탄소 배출량을 절반으로 줄일 것입니다.",
        "<html><body><p>Wir haben unsere Emissionen um ein Drittel gesenkt.</p></body></html>",
    ] {
        assert!(matches!(read_text(text), Err(ReadError::Language(_))), "{text}");
    }
    assert_eq!(of_sentences(vec![FRENCH.into()]), Err(ReadError::Language("French")));
}

#[test]
fn english_is_not_refused_however_short_or_full_of_names() {
    for text in [
        "Net zero by 2040.",
        "Sales rose.",
        "ok",
        "Nestlé México, Société Générale, Crédit Agricole, Banco de Crédito del Perú",
        "We operate cafés in São Paulo, Rio de Janeiro, Zürich.",
        "We sell Häagen-Dazs in Côte d'Ivoire via Compagnie de Saint-Gobain.",
        "climate innovation, responsible production, sustainable agriculture, gender parity",
        "Tokyo Gas (東京ガス株式会社) cut emissions.",
        "Nestlé cafés serve crème brûlée.",
        "Café de Colombia supports naïve growers.",
        "de minimis emissions excluded per protocol",
        "Pro rata per capita emissions de facto rose en masse.",
        "S U S TA I N A B I L I T Y R E P O R T",
        "WE DIE CAST ALUMINUM PARTS IN LA PORTE",
    ] {
        assert_eq!(read_text(text).map(|found| found.notes.foreign_sentences), Ok(vec![]), "{text}");
    }
}

#[test]
fn in_a_text_of_two_languages_the_foreign_sentences_are_named() {
    let text = format!("We have cut our emissions by a third since 2019. {FRENCH} We are proud of that.");
    assert_eq!(read_text(&text).unwrap().notes.foreign_sentences, [1]);
}

#[test]
#[ignore = "needs ../shared"]
fn no_english_sentence_of_the_shared_labels_is_refused_when_it_is_pasted_alone() {
    let texts = super::shared::rows("labels/train.csv").into_iter().map(|mut row| row.remove("text").unwrap());
    let refused: Vec<_> = texts.filter(|text| of_sentences(vec![text.clone()]).is_err()).collect();
    assert_eq!(refused, [""; 0]);
}

use super::*;

const TEXT: &str = "We cut waste, water and heat.";

fn read(file: &str, is_declared: bool, text_column: Option<&str>) -> Result<Option<Vec<String>>> {
    let texts = Texts::read(file.as_bytes(), &TableHints { is_declared, text_column: text_column.map(Into::into) })?;
    Ok(texts.map(|texts| texts.rows().map(|row| texts.text(row).unwrap_or_default().to_owned()).collect()))
}

#[test]
fn a_table_is_known_by_its_content_however_it_was_saved() {
    for file in [
        "id,text\n1,\"@\"\n",
        "\u{feff}ID;Sentence\r\n1;@\r\n;\r\n",
        "Sentences\n\nid\tFull Text\n1\t@\n",
        "Sample text,,\n,,\nid,text,year\n1,\"@\",2020\n",
        "| id | text |\n|---|---|\n| 1 | @ |\n",
        "```csv\nid,text\n1,\"@\"\n```\n",
        "id; text\n1; @\n",
        "company name; text\nAcme Glass Corp; @\n",
        "#\ttext\n1\t@\n",
        "No.\tText\n1.1\t@\n",
        "id,year,text\n1,2020,\"@\"\n",
        "text\n@\n",
        "id,text\n1\0,\"@\"\n",
        "\"sentence\"\n\"@\"\n",
        "text;;\n@;;\n",
        "sentence,sentence_text\n1,\"@\"\n",
        "text,clean_text,body\n\"@\",we cut,none\n",
    ] {
        for is_declared in [false, true] {
            assert_eq!(read(&file.replace('@', TEXT), is_declared, None).unwrap().unwrap(), [TEXT], "{file:?}");
        }
    }
}

#[test]
fn prose_with_commas_and_tabs_is_no_table() {
    for text in [
        "We handle voice, text, and data.\nSales rose, as did costs, in 2020.",
        "We handle voice, text, and data\nservices, at home, and abroad, with\ncare, speed, and skill.",
        "•\tWe cut our waste by half.\n•\tWe cut our water use.\n•\tWe planted many trees.",
        "1.\tWe cut our waste by half.\n2.\tWe cut our water use.\n3.\tWe planted many trees.",
        "We planted 1,200 trees in May.\nWe saved 3,500 tons of waste.\nWe hired 2,000 new people.",
        "We cut our emissions.\nYear\tTons\n2020\t5\n2021\t4",
        "The law has this\ntext.\nWe follow it.",
        "However, we recycle.\nMoreover, sales rose.\nIn 2020, costs fell.",
        "Summary, content, and scope\nWe cut emissions, water, and waste in 2023.\nWe use solar, wind, and hydro power.\n",
        "Scope, content, goals\nWe cut emissions, water, and waste.\nWe work in France, Spain, Italy.",
        "We planted 2,000,000 trees in Brazil.\nWe invested $1,500,000 in solar power.\n",
        "We report Scopes 1,2 and 3.\nWe saved 2,5 million litres.",
        "We cut waste,water and heat.\nWe use solar,wind and hydro power.",
        "“We recycle,” she said.\n“We plant trees,” he said.",
        "Paris, France\nLondon, England\nWe recycle in both.",
        "1.1\tWe cut our waste by half.\n1.2\tWe cut our water use.\n1.2.1\t(a)\tWe planted many trees.",
        "1.\tStatement\n1.1\tWe cut our waste by half.\n1.2\tWe cut our water use.",
        "Article 1\tScope\nArticle 2\tWe cut our waste by half.\nArticle 3\tWe cut our water use.",
        "2019\tWe cut our waste by half.\n2020\tWe cut our water use.",
        "Question:\tYour waste?\nAnswer:\tWe cut it by half last year.",
        "We cut our waste.\nWe cut our water use.\nYear\tStatement\n2020\tWe planted many trees.",
        "Content, scope\nIn 2023, 74% of our interns were women.\nWe recycle.",
        "ANNUAL REPORT | 2021\nSocial | We trained all of our people in safety.",
        "Energy\t\t\t23\t\tWater\nWe cut our waste by half\t\t\t24\t\tSoil",
        "Europe, Middle East\n3,762   44,115\nand Africa",
        "Statement\nWe cut our waste.",
        "text",
        "<p>id,text\n1,We recycle.</p>",
    ] {
        assert_eq!(read(text, false, None).unwrap(), None, "{text:?}");
    }
}

#[test]
fn a_table_whose_text_is_in_doubt_is_refused_with_the_cause() {
    for (file, cause) in [
        ("id,remark\n1,We cut our waste by half.\n", "its first row has \"id\", \"remark\""),
        ("Sample text\nid\tremark\n1\tWe cut our waste by half.\n2\tSales rose.\n", "its first row has \"id\""),
        ("id, remark\n1, We cut our waste by half.\n", "its first row has \"id\", \"remark\""),
        ("id,remark\n1,We recycle.\n2,Sales rose.\nSource: our reports\n", "its first row has \"id\""),
        ("1,We cut our waste by half.\n2,Sales rose.\n", "its first row has \"1\""),
        ("id,unit,remark\n1,sentence,We cut our waste by half.\n", "its first row has \"id\""),
        ("text,sentence\nWe recycle.,Sales rose.\n", "any of the columns \"text\", \"sentence\""),
        ("text,text\nWe recycle.,Sales rose.\n", "the same name"),
        ("id,text\n1,We cut waste, water and heat.\n", "line 2 has more cells"),
        ("id\ttext\n1\t\"We cut waste.\n2\tThe \"plan\" failed.\n", "line 2 opens a quote"),
        ("id,text\n1,7\n", "holds no text"),
        ("id,text\n", "no rows"),
    ] {
        let error = read(file, false, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{file:?}: {error}");
    }
    assert!(read("We recycle.\nSales rose.\n", true, None).unwrap_err().to_string().contains("no header row"));
}

#[test]
fn a_named_column_wins_in_any_letter_case() {
    let file = "text,My Remark\nSales rose.,We recycle.\n";
    assert_eq!(read(file, false, Some("my remark")).unwrap().unwrap(), ["We recycle."]);
    assert!(read(file, false, Some("note")).unwrap_err().to_string().contains("no column is called \"note\""));
}

#[test]
fn a_quotation_that_opens_an_unquoted_cell_keeps_its_marks() {
    let text = "\"Net zero\" is our goal.";
    for file in [format!("id\ttext\n1\t{text}\n"), format!("text\n{text}\n")] {
        assert_eq!(read(&file, true, None).unwrap().unwrap(), [text]);
    }
}

#[test]
fn a_table_past_a_limit_is_refused() {
    let wide = format!("text{}\n{}", ",a".repeat(999), "a\n".repeat(MAX_CELLS / 1000 + 1));
    for file in [format!("text\n{}", "a\n".repeat(MAX_ROWS + 1)), wide] {
        assert!(read(&file, true, None).unwrap_err().is::<TableTooLarge>());
    }
}

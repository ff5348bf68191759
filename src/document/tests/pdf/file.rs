//! Writes small PDFs. The tests of the whole program use this too.

use std::fmt::Write as _;
use std::io::Write as _;

/// The objects of every file: its catalogue, tree of pages, fonts and a picture.
const FIXED: [&str; 6] = [
    "<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[6 0 R]/D<</OFF[6 0 R]>>>>>>",
    "",
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold/Encoding/WinAnsiEncoding>>",
    "<</Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8/Length 1>>stream\n0\nendstream",
    "<</Type/OCG/Name(Notes)>>",
];

/// A page that is all one picture.
pub const SCAN: &str = "q 595 0 0 842 0 0 cm /Picture Do Q ";

/// Its pages are A4. They can use `/Plain`, `/Bold`, `/Picture`, the hidden layer `/Off`, and forms by their number: `/X7`.
pub struct Pdf {
    objects: Vec<Vec<u8>>,
    pages: Vec<usize>,
    forms: Vec<usize>,
    pub trailer: String,
}

impl Pdf {
    pub fn new() -> Self {
        Self { objects: FIXED.map(Vec::from).into(), pages: Vec::new(), forms: Vec::new(), trailer: String::new() }
    }

    pub fn of(pages: impl IntoIterator<Item: AsRef<str>>) -> Vec<u8> {
        let mut pdf = Self::new();
        pages.into_iter().for_each(|content| pdf.page(content.as_ref()));
        pdf.bytes()
    }

    pub fn next_number(&self) -> usize {
        self.objects.len() + 1
    }

    pub fn object(&mut self, body: impl Into<Vec<u8>>) -> usize {
        self.objects.push(body.into());
        self.objects.len()
    }

    pub fn stream(&mut self, entries: &str, data: &[u8]) -> usize {
        self.object([format!("<<{entries}/Length {}>>stream\n", data.len()).as_bytes(), data, b"\nendstream"].concat())
    }

    pub fn form(&mut self, content: &str) -> usize {
        let form = self.stream("/Subtype/Form/BBox[0 0 595 842]", content.as_bytes());
        self.forms.push(form);
        form
    }

    pub fn page(&mut self, content: &str) {
        let content = self.stream("", &encoding_rs::WINDOWS_1252.encode(content).0);
        self.page_with(&format!("/Contents {content} 0 R"));
    }

    pub fn page_with(&mut self, entries: &str) {
        let page = self.object(format!("<</Type/Page/Parent 2 0 R{entries}>>"));
        self.pages.push(page);
    }

    pub fn bytes(mut self) -> Vec<u8> {
        let kids: String = self.pages.iter().map(|page| format!("{page} 0 R ")).collect();
        let forms: String = self.forms.iter().map(|form| format!("/X{form} {form} 0 R")).collect();
        let resources =
            format!("/Font<</Plain 3 0 R/Bold 4 0 R>>/XObject<</Picture 5 0 R{forms}>>/Properties<</Off 6 0 R>>");
        let count = self.pages.len();
        self.objects[1] =
            format!("<</Type/Pages/Kids[{kids}]/Count {count}/MediaBox[0 0 595 842]/Resources<<{resources}>>>>").into();
        let size = self.next_number();
        let (mut file, mut table) = (b"%PDF-1.7\n".to_vec(), format!("xref\n0 {size}\n0000000000 65535 f \n"));
        for (number, body) in (1..).zip(&self.objects) {
            writeln!(table, "{:010} 00000 n ", file.len()).unwrap();
            file.extend([format!("{number} 0 obj\n").as_bytes(), body, b"\nendobj\n"].concat());
        }
        let (start, trailer) = (file.len(), self.trailer);
        write!(file, "{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{start}\n%%EOF\n").unwrap();
        file
    }
}

/// Lines of 10-point type, the first of which starts that far from the page's left and top.
pub fn text(left: u32, top: u32, lines: &str) -> String {
    let lines: String = lines.lines().map(|line| format!("({}) Tj T* ", line.trim())).collect();
    raw(left, top, &lines)
}

/// As [`text`], for any of the operators that show text.
pub fn raw(left: u32, top: u32, operators: &str) -> String {
    format!("q BT /Plain 10 Tf 12 TL {left} {} Td {operators} ET Q ", 842 - top)
}

/// Its password is not the empty one.
pub fn locked() -> Vec<u8> {
    let (mut pdf, key) = (Pdf::new(), "ab".repeat(32));
    pdf.page(&text(50, 100, "We cut our waste."));
    let lock = pdf.object(format!("<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>"));
    pdf.trailer = format!("/Encrypt {lock} 0 R/ID[<01><01>]");
    pdf.bytes()
}

/// What a font with the wrong table of characters makes of a paragraph.
pub fn garbled() -> String {
    text(50, 100, &"H<9 7CAD5BM F98I798 =HG 9A=GG=CBG 6M 5 H<=F8 5B8 K=@@ F97M7@9 5@@ K5GH9\n".repeat(5))
}

pub fn german() -> String {
    let lines = "Wir haben unsere Emissionen im vergangenen Jahr um ein Drittel gesenkt und
                 wollen bis zum Jahr 2030 nur noch Strom aus erneuerbaren Quellen beziehen.
                 Die Gesundheit und die Sicherheit unserer Mitarbeiter stehen für uns an der
                 ersten Stelle, und wir schulen sie in jedem Jahr.";
    text(50, 100, lines)
}

/// A page with these, well apart.
pub fn paragraphs(texts: &[&str]) -> String {
    (0..).zip(texts).map(|(at, words)| text(50, 100 + at * 30, words)).collect()
}

pub fn form_cover() -> String {
    paragraphs(&[
        "SECURITIES AND EXCHANGE COMMISSION\nWashington, D.C. 20549",
        "FORM 10-K",
        "For the fiscal year ended December 31, 2023",
        "Larch Glass Inc.\n(Exact name of registrant as specified in its charter)",
    ])
}

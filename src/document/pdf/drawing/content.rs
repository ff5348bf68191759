//! Runs the operators of a page's content, and of the forms that it places.

use foldhash::HashSet;
use hayro_font::kurbo::{Affine, Point, Rect};
use hayro_syntax::content::{Instruction, UntypedIter};
use hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::{Page, Resources};

use super::Drawing;
use super::fonts::Fonts;
use super::ink::{Colour, Ink};
use super::layers::Layers;
use super::paint::{Paint, Path};
use super::stream::decode;
use super::type_setter::{Type, TypeSetter};
use crate::document::pdf::text_string;

/// How deep forms can be placed within forms.
const MAX_FORM_DEPTH: usize = 24;

#[derive(Clone)]
struct State<'a> {
    /// To the page, whose origin is at its top left.
    transform: Affine,
    ink: Ink,
    style: Type<'a>,
    /// More of the colour space's components means less light, as with inks.
    is_subtractive: bool,
}

/// What a stretch of marked content does to its text.
#[derive(PartialEq)]
enum Mark {
    Nothing,
    Hides,
    Replaces,
}

pub struct Interpreter<'a, 'b> {
    fonts: &'b mut Fonts<'a>,
    layers: &'b Layers,
    state: State<'a>,
    setter: TypeSetter,
    path: Path,
    paint: Paint,
    open_forms: Vec<ObjectIdentifier>,
    drawn_masks: HashSet<ObjectIdentifier>,
    is_damaged: bool,
}

impl<'a, 'b> Interpreter<'a, 'b> {
    pub fn new(page: &Page<'a>, fonts: &'b mut Fonts<'a>, layers: &'b Layers) -> Self {
        let (width, height) = page.render_dimensions();
        let state = State {
            transform: Affine::new(page.initial_transform(true).as_coeffs()),
            ink: Ink::new(Rect::new(0.0, 0.0, width.into(), height.into())),
            style: Type::default(),
            is_subtractive: false,
        };
        let (setter, path, paint, open_forms, drawn_masks) = Default::default();
        Self { fonts, layers, state, setter, path, paint, open_forms, drawn_masks, is_damaged: false }
    }

    pub fn run_page(mut self, page: &Page<'a>) -> Drawing {
        let bounds = self.state.ink.clip;
        // `Page::page_stream` would keep every page's content until the file is closed.
        let streams: Vec<Option<Stream>> = match page.raw().get::<Array>("Contents") {
            Some(parts) => {
                let found = |part: Option<_>| page.xref().get(ObjectIdentifier::from(part?));
                parts.raw_iter().map(|part| found(part.as_obj_ref())).collect()
            }
            None => page.raw().get_ref("Contents").map(|_| page.raw().get("Contents")).into_iter().collect(),
        };
        let mut content = Vec::new();
        for stream in streams {
            self.is_damaged |= !stream.is_some_and(|stream| decode(&stream, &mut content));
            content.push(b'\n');
        }
        self.run(&content, page.resources());
        self.paint.finish(bounds, self.is_damaged)
    }

    fn run(&mut self, content: &[u8], resources: &Resources<'a>) {
        let (mut saved, mut marks, mut hidden) = (Vec::new(), Vec::new(), 0);
        let mut instructions = UntypedIter::new(content);
        while let Some(instruction) = instructions.next() {
            match &**instruction.operator {
                b"q" => saved.push(self.state.clone()),
                b"Q" => self.state = saved.pop().unwrap_or_else(|| self.state.clone()),
                b"BMC" | b"BDC" => {
                    marks.push(self.open_mark(&instruction, resources));
                    hidden += usize::from(marks.last() == Some(&Mark::Hides));
                }
                b"EMC" => match marks.pop() {
                    Some(Mark::Hides) => hidden -= 1,
                    Some(Mark::Replaces) => self.setter.actual_text = None,
                    _ => {}
                },
                b"Tj" | b"TJ" | b"'" | b"\"" | b"Do" if hidden > 0 => {}
                b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*" => self.end_path(hidden == 0),
                _ => self.step(&instruction, resources),
            }
        }
    }

    fn step(&mut self, instruction: &Instruction, resources: &Resources<'a>) {
        let (mut numbers, mut count) = ([0.0; 6], 0);
        for (slot, number) in numbers.iter_mut().zip(instruction.operands().filter_map(number)) {
            (*slot, count) = (number, count + 1);
        }
        let State { transform, ink, style, is_subtractive } = &mut self.state;
        let name = || match instruction.operands().last() {
            Some(Object::Name(name)) => Some(name),
            _ => None,
        };
        match (&**instruction.operator, &numbers[..count]) {
            (b"m" | b"l", &[x, y]) => self.path.add_point(*transform * Point::new(x, y), false),
            (b"c" | b"v" | b"y", &[.., x, y]) => self.path.add_point(*transform * Point::new(x, y), true),
            (b"re", &[x, y, width, height]) => self.path.add_box(Rect::new(x, y, x + width, y + height), *transform),
            (b"W" | b"W*", _) => self.path.clips = true,
            (b"n", _) => self.end_path(false),
            (b"S" | b"s", _) => {
                self.paint.stroke(&self.path, ink.line_width * transform.determinant().abs().sqrt());
                self.end_path(false);
            }
            (b"w", &[width]) => ink.line_width = width,
            (b"cm", [_, _, _, _, _, _]) => *transform *= Affine::new(numbers),
            (b"cs", _) => {
                *is_subtractive = name().is_some_and(|name| is_of_inks(name, resources));
                ink.colour = None;
            }
            (operator @ (b"g" | b"rg" | b"k" | b"sc" | b"scn"), parts) => {
                ink.is_pattern = name().is_some();
                let is_spot = *is_subtractive && operator.starts_with(b"sc");
                ink.colour = Colour::of(parts, operator == b"g").filter(|_| !ink.is_pattern && !is_spot);
                let is_inked = parts.len() == 4 || is_spot;
                ink.is_white = !ink.is_pattern && parts.iter().all(|&part| part == if is_inked { 0.0 } else { 1.0 });
            }
            (b"gs", _) => {
                name().and_then(|name| resources.get_ext_g_state(name)).iter().for_each(|set| self.set(set, resources))
            }
            (b"sh" | b"BI", _) if ink.is_in_mask => {}
            (b"sh", _) => self.paint.ground(ink.clip),
            (b"BI", _) => self.place_image(false),
            (b"Do", _) => {
                name().and_then(|name| resources.get_x_object(name)).iter().for_each(|it| self.place(it, resources))
            }
            (b"BT", _) => self.setter.start_at(Affine::IDENTITY),
            (b"Tm", [_, _, _, _, _, _]) => self.setter.start_at(Affine::new(numbers)),
            (b"Td", &[x, y]) => self.setter.new_line(x, y),
            (b"TD", &[x, y]) => {
                style.leading = -y;
                self.setter.new_line(x, y);
            }
            (b"T*", _) => self.setter.new_line(0.0, -style.leading),
            (b"Tc", &[spacing]) => style.letter_spacing = spacing,
            (b"Tw", &[spacing]) => style.word_spacing = spacing,
            (b"Tz", &[percent]) => style.stretch = percent / 100.0,
            (b"TL", &[leading]) => style.leading = leading,
            (b"Ts", &[rise]) => style.rise = rise,
            (b"Tr", &[mode]) => style.mode = mode as u8,
            (b"Tf", &[size]) => {
                if let Some(Object::Name(name)) = instruction.operands().next() {
                    (style.font, style.size) = (Some(self.fonts.get(&resources.fonts, name)), size);
                }
            }
            (b"Tj" | b"TJ", _) => self.show(instruction),
            (b"'" | b"\"", spacings) => {
                if let &[word, letter] = spacings {
                    (style.word_spacing, style.letter_spacing) = (word, letter);
                }
                self.setter.new_line(0.0, -style.leading);
                self.show(instruction);
            }
            _ => {}
        }
    }

    fn show(&mut self, instruction: &Instruction) {
        // From mode 4 on, the letters clip what is painted next.
        self.state.ink.has_shaped_clip |= self.state.style.mode >= 4;
        let State { transform, ink, style, .. } = &self.state;
        let mut set = |part: &Object| match part {
            Object::String(string) => self.setter.show(string, style, *transform, ink, &mut self.paint),
            Object::Number(amount) => self.setter.kern(amount.as_f64(), style),
            _ => {}
        };
        match instruction.operands().last() {
            Some(Object::Array(parts)) => parts.iter::<Object>().for_each(|part| set(&part)),
            string => string.into_iter().for_each(set),
        }
    }

    fn end_path(&mut self, is_filled: bool) {
        self.paint.path(std::mem::take(&mut self.path), is_filled, &mut self.state.ink);
    }

    fn open_mark(&mut self, instruction: &Instruction, resources: &Resources) -> Mark {
        let actual_text = match instruction.operands().nth(1) {
            Some(Object::Name(name)) if self.layers.hides(&resources.properties, name) => return Mark::Hides,
            Some(Object::Dict(properties)) => properties.get::<hayro_syntax::object::String>("ActualText"),
            _ => None,
        };
        let Some(text) = actual_text else { return Mark::Nothing };
        self.setter.actual_text = Some(text_string(&text).chars().collect());
        Mark::Replaces
    }

    fn set(&mut self, parameters: &Dict<'a>, resources: &Resources<'a>) {
        self.state.ink.set(parameters);
        // Lettering that is filled with a gradient can be drawn nowhere but in a mask.
        let mask = parameters.get::<Dict>("SMask").and_then(|mask| mask.get::<Stream>("G"));
        if let Some(mask) = mask.filter(|mask| self.drawn_masks.insert(mask.obj_id())) {
            let outside = self.state.ink;
            (self.state.ink.is_in_mask, self.state.ink.opacity) = (true, 1.0);
            self.place(&mask, resources);
            self.state.ink = outside;
        }
    }

    fn place_image(&mut self, is_opaque: bool) {
        let State { transform, ink, .. } = &self.state;
        let bounds = transform.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0));
        // One that is turned leaves the corners of its bounds empty.
        let fills_bounds = transform.determinant().abs() > bounds.area() * 0.99;
        if !ink.is_in_mask {
            self.paint.image(bounds.intersect(ink.clip), is_opaque && fills_bounds && ink.is_solid());
        }
    }

    fn place(&mut self, object: &Stream<'a>, resources: &Resources<'a>) {
        let dict = object.dict();
        if dict.get::<Name>("Subtype").as_deref() == Some(b"Image") {
            let has_holes = ["SMask", "Mask", "SMaskInData", "OC"].iter().any(|&key| dict.contains_key(key));
            return self.place_image(!has_holes && dict.get("ImageMask") != Some(true));
        }
        let is_endless = self.open_forms.len() == MAX_FORM_DEPTH || self.open_forms.contains(&object.obj_id());
        if is_endless || self.layers.hides(dict, b"OC") {
            return;
        }
        let mut content = Vec::new();
        self.is_damaged |= !decode(object, &mut content);
        let outside = self.state.clone();
        let State { transform, ink, .. } = &mut self.state;
        *transform *= dict.get("Matrix").map_or(Affine::IDENTITY, Affine::new);
        if let Some([left, bottom, right, top]) = dict.get::<[f64; 4]>("BBox") {
            ink.clip = ink.clip.intersect(transform.transform_rect_bbox(Rect::new(left, bottom, right, top)));
        }
        ink.is_in_faint_group = ink.is_faint();
        self.open_forms.push(object.obj_id());
        self.run(&content, dict.get("Resources").map(Resources::new).as_ref().unwrap_or(resources));
        self.open_forms.pop();
        self.state = outside;
    }
}

fn number(operand: &Object) -> Option<f64> {
    if let Object::Number(number) = operand { Some(number.as_f64()) } else { None }
}

fn is_of_inks(colour_space: &Name, resources: &Resources) -> bool {
    let family = resources.color_spaces.get::<Array>(colour_space).and_then(|space| space.iter::<Name>().next());
    matches!(family.as_deref(), Some(b"Separation" | b"DeviceN"))
}

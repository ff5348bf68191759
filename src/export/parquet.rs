use std::io::{Cursor, Read};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use parquet::basic::{Compression, ConvertedType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::sink::Sink;
use super::value::{Column, ColumnType, Value};

/// A row group is held in memory until it is whole.
const GROUP_ROWS: usize = 20_000;

pub struct Parquet {
    writer: SerializedFileWriter<Vec<u8>>,
    /// Each column's values, and for each row 1 if it has one.
    columns: Vec<(Values, Vec<i16>)>,
    rows: usize,
}

enum Values {
    Integer(Vec<i64>),
    Real(Vec<f64>),
    Boolean(Vec<bool>),
    Date(Vec<i32>),
    Text(Vec<ByteArray>),
}

impl Parquet {
    /// The codebook and, at the end, the stamp go in the file's metadata, as JSON.
    pub fn new(columns: &[Column]) -> Result<Self> {
        let (mut fields, mut buffers) = (Vec::new(), Vec::new());
        for column in columns {
            let (physical, meaning, values) = match column.r#type {
                ColumnType::Integer => (Physical::INT64, ConvertedType::NONE, Values::Integer(Vec::new())),
                ColumnType::Real => (Physical::DOUBLE, ConvertedType::NONE, Values::Real(Vec::new())),
                ColumnType::Boolean => (Physical::BOOLEAN, ConvertedType::NONE, Values::Boolean(Vec::new())),
                ColumnType::Date => (Physical::INT32, ConvertedType::DATE, Values::Date(Vec::new())),
                ColumnType::Text => (Physical::BYTE_ARRAY, ConvertedType::UTF8, Values::Text(Vec::new())),
            };
            let field = Type::primitive_type_builder(&column.name, physical).with_converted_type(meaning);
            fields.push(Arc::new(field.with_repetition(Repetition::OPTIONAL).build()?));
            buffers.push((values, Vec::new()));
        }
        let metadata = vec![KeyValue::new("sdglens.codebook".into(), serde_json::to_string(columns)?)];
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_key_value_metadata(Some(metadata));
        let schema = Type::group_type_builder("sdglens").with_fields(fields).build()?;
        let writer = SerializedFileWriter::new(Vec::new(), schema.into(), properties.build().into())?;
        Ok(Self { writer, columns: buffers, rows: 0 })
    }

    fn write_group(&mut self) -> Result<()> {
        let mut group = self.writer.next_row_group()?;
        for (values, levels) in &mut self.columns {
            let column = group.next_column()?.context("the schema has too few columns")?;
            match values {
                Values::Integer(values) => write::<Int64Type>(column, values, levels)?,
                Values::Real(values) => write::<DoubleType>(column, values, levels)?,
                Values::Boolean(values) => write::<BoolType>(column, values, levels)?,
                Values::Date(values) => write::<Int32Type>(column, values, levels)?,
                Values::Text(values) => write::<ByteArrayType>(column, values, levels)?,
            }
        }
        group.close()?;
        self.rows = 0;
        Ok(())
    }
}

fn write<T: DataType>(mut column: SerializedColumnWriter, values: &mut Vec<T::T>, levels: &mut Vec<i16>) -> Result<()> {
    column.typed::<T>().write_batch(values, Some(levels), None)?;
    values.clear();
    levels.clear();
    Ok(column.close()?)
}

impl Sink for Parquet {
    fn row(&mut self, cells: &mut dyn Iterator<Item = &Value>) -> Result<()> {
        for ((values, levels), cell) in self.columns.iter_mut().zip(cells) {
            levels.push((*cell != Value::Null).into());
            match (values, cell) {
                (_, Value::Null) => {}
                (Values::Integer(values), &Value::Integer(number)) => values.push(number),
                (Values::Real(values), &Value::Real(number)) => values.push(number),
                (Values::Boolean(values), &Value::Boolean(flag)) => values.push(flag),
                (Values::Date(values), Value::Date(date)) => values.push(date.to_epoch_days()),
                (Values::Text(values), Value::Text(text)) => {
                    // A filing's facts repeat on each of its rows, and a clone shares the bytes.
                    let same = values.last().filter(|last| last.data() == text.as_bytes()).cloned();
                    values.push(same.unwrap_or_else(|| text.as_str().into()));
                }
                _ => bail!("{cell:?} does not have the type of its column"),
            }
        }
        self.rows += 1;
        if self.rows == GROUP_ROWS { self.write_group() } else { Ok(()) }
    }

    /// The writer counts its own offsets, so it does not miss what is taken.
    fn drain(&mut self) -> Result<Vec<u8>> {
        Ok(std::mem::take(self.writer.inner_mut()))
    }

    fn finish(mut self: Box<Self>, stamp: &serde_json::Value) -> Result<Box<dyn Read + Send>> {
        self.writer.append_key_value_metadata(KeyValue::new("sdglens".into(), stamp.to_string()));
        if self.rows > 0 {
            self.write_group()?;
        }
        Ok(Box::new(Cursor::new(self.writer.into_inner()?)))
    }
}

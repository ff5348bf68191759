use std::fs;
use std::io::Write;
use std::path::Path;

use sdglens::encoder::{Checkpoint, Source, Weights};

use crate::fixtures::tiny_bert;

fn load(folder: &Path) -> Result<Checkpoint, String> {
    Checkpoint::load(&Source::Folder(folder.into())).map_err(|error| format!("{error:#}"))
}

fn pickled(text: &str) -> Vec<u8> {
    [b"X", &(text.len() as u32).to_le_bytes()[..], text.as_bytes()].concat()
}

/// A state dictionary with the names of 2019 and transposed matrices, and the bytes of each storage.
fn state_dictionary(weights: &Weights) -> (Vec<u8>, Vec<Vec<u8>>) {
    let int = |value: usize| [b"J", &(value as u32).to_le_bytes()[..]].concat();
    let tuple = |values: &[usize]| {
        [b"(".to_vec(), values.iter().flat_map(|&value| int(value)).collect(), b"t".to_vec()].concat()
    };
    let (mut pickle, mut storages) = (b"\x80\x02}(".to_vec(), Vec::new());
    for (key, (name, tensor)) in weights.0.iter().enumerate() {
        let name = name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta");
        let (stored, strides) = match tensor.dims() {
            &[rows, _] => (tensor.t().unwrap(), vec![1, rows]),
            _ => (tensor.clone(), vec![1]),
        };
        let storage =
            [pickled("storage"), b"ctorch\nFloatStorage\n".into(), pickled(&key.to_string()), pickled("cpu")].concat();
        pickle.extend(
            [pickled(&format!("bert.{name}")), b"ctorch._utils\n_rebuild_tensor_v2\n((".into(), storage].concat(),
        );
        pickle.extend(
            [int(tensor.elem_count()), b"tQ".into(), int(0), tuple(tensor.dims()), tuple(&strides), b"\x89tR".into()]
                .concat(),
        );
        storages.push(bytemuck::cast_slice(&stored.flatten_all().unwrap().to_vec1::<f32>().unwrap()).to_vec());
    }
    pickle.extend(b"u.");
    (pickle, storages)
}

#[test]
fn both_pytorch_formats_give_the_weights_of_the_safetensors_file() {
    let folder = tempfile::tempdir().unwrap();
    let weights = tiny_bert(folder.path()).weights;
    fs::remove_file(folder.path().join("model.safetensors")).unwrap();
    let (path, (pickle, storages)) = (folder.path().join("pytorch_model.bin"), state_dictionary(&weights));

    let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
    let entries = storages.iter().enumerate().map(|(key, bytes)| (format!("archive/data/{key}"), bytes));
    for (name, bytes) in entries.chain([("archive/data.pkl".to_owned(), &pickle)]) {
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    assert_eq!(load(folder.path()).unwrap().weights.digest().unwrap(), weights.digest().unwrap());

    let keys: Vec<u8> = (0..storages.len()).flat_map(|key| pickled(&key.to_string())).collect();
    let head = b"\x80\x02\x8a\x0al\xfc\x9cF\xf9 j\xa8P\x19.\x80\x02M\xe9\x03.\x80\x02}.";
    let mut old = [head, &pickle[..], b"\x80\x02](", &keys, b"e."].concat();
    storages.iter().for_each(|bytes| old.extend([&(bytes.len() as u64 / 4).to_le_bytes(), &bytes[..]].concat()));
    fs::write(&path, &old).unwrap();
    assert_eq!(load(folder.path()).unwrap().weights.digest().unwrap(), weights.digest().unwrap());

    fs::write(&path, &old[..old.len() - 1]).unwrap();
    assert!(load(folder.path()).err().unwrap().contains("cut short"));
}

#[test]
fn a_written_checkpoint_loads_again() {
    let (first, second) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let checkpoint = tiny_bert(first.path());
    checkpoint.write(second.path()).unwrap();
    let again = load(second.path()).unwrap();
    assert_eq!(again.weights.digest().unwrap(), checkpoint.weights.digest().unwrap());
    assert_eq!(again.tokenizer.tokenize("We cut taxes.").unwrap(), [4, 5, 1, 11]);
}

#[test]
fn what_is_no_bert_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let error = || load(folder.path()).err().unwrap();
    assert!(error().contains("no config.json"));
    tiny_bert(folder.path());
    fs::write(folder.path().join("model.safetensors"), "<html>").unwrap();
    assert!(error().contains("cannot read the weights"));
    fs::write(folder.path().join("config.json"), r#"{"model_type": "roberta"}"#).unwrap();
    assert!(error().contains("its model_type is roberta"));
}

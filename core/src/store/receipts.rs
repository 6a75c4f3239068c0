//! The way back from each of the latest commands, in files named `<number>-<operation>`.

use super::Store;
use crate::formats::{json, names};
use crate::host::{Call, Path};
use crate::model::{Error, ErrorCode, FileEdit, Receipt, Result};
use crate::table::Table;

pub(crate) const RECEIPT_VERSION: u32 = 1;
pub(crate) const RECEIPTS_KEPT: usize = 200;
/// Takes the operation's place in the name of an empty receipt, which stands for any number of a run's steps
/// in a row. They cannot be undone.
const RUN: &str = "-run";

/// The name of a receipt's file. The numbers give the order of the commands.
pub(crate) struct ReceiptName {
    number: u64,
    operation: String,
}

impl ReceiptName {
    pub(crate) fn is_run(&self) -> bool {
        self.operation == RUN
    }

    pub(crate) fn starts_with(&self, operation: &str) -> bool {
        !self.is_run() && self.operation.starts_with(&names::slug(operation))
    }

    pub(crate) fn is_of(&self, operation: &str) -> bool {
        self.operation == names::slug(operation)
    }
}

impl Store {
    fn receipt_path(&self, name: &ReceiptName) -> Path {
        self.root.join("undo").join(format!("{:010}-{}", name.number, name.operation))
    }

    /// Oldest first.
    pub(crate) async fn receipts(&self) -> Result<Vec<ReceiptName>> {
        let names = self.host.list(self.root.join("undo")).await?.into_iter().filter_map(|name| {
            let name = name.text();
            let (number, operation) = name.split_once('-')?;
            Some(ReceiptName { number: number.parse().ok()?, operation: operation.into() })
        });
        Ok(names.collect())
    }

    pub(crate) async fn receipt(&self, name: &ReceiptName) -> Result<Receipt> {
        let path = self.receipt_path(name);
        let text = self.host.read_file(path.clone()).await?.unwrap_or_default();
        match json::parse::<Receipt>(&String::from_utf8_lossy(&text)) {
            Ok(receipt) if receipt.schema_version <= RECEIPT_VERSION => Ok(receipt),
            Ok(_) => Err(Error::new(
                ErrorCode::NewerSchema,
                format!("{path} is from a newer planward"),
                "Upgrade planward.",
            )),
            Err(cause) => Err(Error::new(
                ErrorCode::DamagedRecord,
                format!("the way back from that command, {path}, cannot be read: {cause}"),
                "`planward log --json` has the old value of every ref, and `planward recover --list` the archives.",
            )),
        }
    }

    /// Adds one after the `earlier`, and drops the oldest. `None` stands for a run.
    pub(crate) async fn keep_receipt(
        &self,
        earlier: &[ReceiptName],
        receipt: Option<&Receipt>,
    ) -> Result<()> {
        let name = ReceiptName {
            number: earlier.last().map_or(1, |last| last.number.saturating_add(1)),
            operation: receipt.map_or(RUN.into(), |receipt| names::slug(&receipt.operation)),
        };
        let surplus = earlier.iter().rev().skip(RECEIPTS_KEPT - 1);
        let mut calls =
            vec![Call::write(self.receipt_path(&name), receipt.map(json::compact).unwrap_or_default())];
        calls.extend(surplus.map(|old| Call::remove(self.receipt_path(old))));
        self.host.write(calls).await
    }

    /// Notes an edit of a plan file ahead of time, since after a crash the file no longer shows what it was.
    pub(crate) fn note_edit(&self, key: &str, edit: &FileEdit) -> Call {
        Call::write_scratch(self.edit_path(key), json::compact(edit))
    }

    pub(crate) async fn noted_edits(&self, keys: Vec<&str>) -> Result<Table<String, FileEdit>> {
        let files = self.host.read(keys.iter().map(|id| Call::read(self.edit_path(id))).collect()).await?;
        let mut edits = Table::default();
        for (id, file) in keys.into_iter().zip(files) {
            let edit: Option<FileEdit> =
                file.contents()?.and_then(|text| json::parse(&String::from_utf8_lossy(&text)).ok());
            edits.extend(edit.map(|edit| (id.to_owned(), edit)));
        }
        Ok(edits)
    }

    fn edit_path(&self, key: &str) -> Path {
        self.scratch().join(format!("edit-{key}"))
    }
}

//! Answers the page's requests.

use pennant_core::demo;
use pennant_import::unpack_workbook;
use pennant_report::View;
use pennant_report::protocol::{self, Changed, Demo, Opened, Reply, Request, Source};

use crate::command::Command;
use crate::context::{Visit, run_block};
use crate::{Answer, Host, Refusal, Unhurried, Work, link, load, refuse, update, views};

#[derive(Default)]
pub struct Engine {
    work: Option<Work>,
}

impl Engine {
    pub fn answer(&mut self, request: Request, host: &dyn Host) -> Reply {
        self.try_answer(request, host).unwrap_or_else(|refusal| Reply::Refused(refusal.0))
    }

    fn try_answer(&mut self, request: Request, host: &dyn Host) -> Answer<Reply> {
        Ok(match request {
            Request::Open { sources, document } => {
                let document = (!document.is_empty()).then(|| link::read_document(&document)).transpose()?;
                self.adopt(Work::open(sources, document, host)?, Vec::new(), String::new())
            }
            Request::Update { sources, keep_all } => {
                let update = update::update(self.work()?, sources, keep_all, host)?;
                self.adopt(update.work, update.kept, update.notice)
            }
            Request::WarmUp => warm_up().map(|()| Reply::Done)?,
            Request::Unpack(source) => {
                Reply::Source(Source { bytes: unpack_workbook(&source.name, &source.bytes)?, ..source })
            }
            Request::Demo(which) => Reply::Source(demo_source(which)),
            Request::NewLeague { title, teams } => Reply::Source(load::new_league(&title, &teams)?),
            Request::Restore(document) => {
                self.work()?.change(link::read_document(&document)?, host)?;
                Reply::Done
            }
            Request::Act { command, inputs, view } => {
                Reply::Changed(act(self.work()?, &command, &inputs, &view, host)?)
            }
            Request::Show { view, width, patient } => {
                Reply::Report(views::report(&Visit::new(self.work()?, &view, width, host, patient)))
            }
            Request::Share { view, extent } => Reply::Link(self.work()?.link(&view, extent)?),
            Request::Draw(bars) => Reply::Chart(pennant_charts::bar_chart(bars)),
            Request::Simulate => match self.work()?.memory.farm.carry_on(host) {
                Some((next_block, done)) if done < 1.0 => Reply::Simulated { next_block, done },
                _ => Reply::Done,
            },
            Request::Run { task, block } => match run_block(&task, block) {
                Some(tally) => Reply::Tally(tally.into()),
                None => return refuse("This worker is from another release."),
            },
            Request::Absorb { errand, block, tally } => {
                self.work()?.memory.farm.deliver(errand, block, tally.into_vec());
                Reply::Done
            }
        })
    }

    fn work(&mut self) -> Answer<&mut Work> {
        self.work.as_mut().ok_or_else(|| Refusal("No season is open.".into()))
    }

    fn adopt(&mut self, work: Work, kept: Vec<usize>, notice: String) -> Reply {
        let work = self.work.insert(work);
        Reply::Opened(Opened {
            title: work.league().title.clone(),
            document: link::write_document(&work.document).into(),
            view: work.shared_view.clone(),
            signature: update::signature(work.league()),
            kept,
            notice,
        })
    }
}

fn act(work: &mut Work, command: &[u8], inputs: &[String], view: &View, host: &dyn Host) -> Answer<Changed> {
    let Some(command) = protocol::decode::<Command>(command) else {
        return refuse("That control is out of date.");
    };
    let mut document = work.document.clone();
    let effect = command.apply(&Visit::new(work, view, 0.0, host, true), &mut document, inputs)?;
    work.change(document, host)?;
    Ok(Changed {
        document: link::write_document(&work.document).into(),
        signature: update::signature(work.league()),
        go: effect.go,
        notice: effect.notice,
    })
}

fn warm_up() -> Answer<()> {
    let view = View::default();
    let demo = Work::open(vec![demo_source(Demo::Schools)], None, &Unhurried)?;
    let games = demo.in_context(&view, &Unhurried, views::data::games_table)?;
    let bytes = games.to_csv(&Vec::from_iter(0..games.rows())).into_bytes();
    Work::open(vec![Source { bytes, ..Source::default() }], None, &Unhurried)?.report(&view, 0.0);
    Ok(())
}

fn demo_source(which: Demo) -> Source {
    link::league_source(&match which {
        Demo::Pro => demo::Pro::default().generate().league,
        Demo::Schools => demo::Schools::default().generate().league,
    })
}

//! Takes the file of a WebAssembly sketch and the name of an export, and calls that within the limits in `frame`.
//!
//! The sketch can call the four functions in `link`, and nothing else. Those only pass bytes to and from
//! the command, on standard output and input. The engine's `web::protocol` says what the bytes mean.

use sketchcade_runner::frame::{self, FrameKind, INSTRUCTIONS_FOR_A_CALL, INSTRUCTIONS_FOR_A_PLAY, MEMORY};
use std::io::{self, BufWriter, Stdout, Write};
use wasmi::{CompilationMode, Config, Engine, Error, Extern, Linker, Memory, Module, Store, TrapCode};
use wasmi::{StoreLimits, StoreLimitsBuilder};

/// The number of the engine's `News::Call`, which is sent as each of the sketch's functions begins.
const NEWS_OF_A_CALL: u32 = 2;

/// What a call to the host costs, in instructions. Each byte that it moves costs one more.
const COST_OF_TELLING: u64 = 1_000;
const COST_OF_ASKING: u64 = 100_000;

const DEEPEST_RECURSION: usize = 200_000;

struct Host {
    limits: StoreLimits,
    out: BufWriter<Stdout>,
    answer: Vec<u8>,
    /// The play's instructions beyond those that the current call may use.
    spare: u64,
}

type Caller<'a> = wasmi::Caller<'a, Host>;

fn main() -> io::Result<()> {
    let wasm = std::fs::read(std::env::args_os().nth(1).unwrap_or_default())?;
    let export = std::env::args().nth(2).unwrap_or_default();
    let mut store = new_store();
    let (kind, how) = match play(&mut store, &wasm, &export) {
        Ok(()) => (FrameKind::Finished, String::new()),
        Err(error) => (ending(&error, store.data()), error.to_string()),
    };
    let out = &mut store.data_mut().out;
    frame::write(out, kind, 0, how.as_bytes())?;
    out.flush()
}

fn new_store() -> Store<Host> {
    let mut config = Config::default();
    // Compile lazily, as most of the engine's code never runs. A function is still validated before it runs.
    config.consume_fuel(true).compilation_mode(CompilationMode::Lazy);
    config.set_max_recursion_depth(DEEPEST_RECURSION).set_max_stack_height(64 << 20);
    let limits = StoreLimitsBuilder::new().memories(1).memory_size(MEMORY).tables(1).table_elements(1 << 20);
    let host = Host {
        limits: limits.trap_on_grow_failure(true).build(),
        out: BufWriter::with_capacity(1 << 16, io::stdout()),
        answer: Vec::new(),
        spare: INSTRUCTIONS_FOR_A_PLAY - INSTRUCTIONS_FOR_A_CALL,
    };
    let mut store = Store::new(&Engine::new(&config), host);
    store.limiter(|host| &mut host.limits);
    store
}

fn play(store: &mut Store<Host>, wasm: &[u8], export: &str) -> Result<(), Error> {
    store.set_fuel(INSTRUCTIONS_FOR_A_CALL)?;
    let module = Module::new(store.engine(), wasm)?;
    let sketch = link(store.engine())?.instantiate_and_start(&mut *store, &module)?;
    sketch.get_typed_func::<(), ()>(&*store, "sketchcade_prepare")?.call(&mut *store, ())?;
    sketch.get_typed_func::<(i32, i32), i32>(&*store, "main")?.call(&mut *store, (0, 0))?;
    sketch.get_typed_func::<(), ()>(&*store, export)?.call(&mut *store, ())
}

fn ending(error: &Error, host: &Host) -> FrameKind {
    match error.as_trap_code() {
        Some(TrapCode::OutOfFuel) if host.spare == 0 => FrameKind::PlayTooLong,
        Some(TrapCode::OutOfFuel) => FrameKind::CallTooLong,
        Some(TrapCode::GrowthOperationLimited) => FrameKind::OutOfMemory,
        // Rust's stack is at the bottom of the memory, so an overflow shows as an access out of bounds.
        Some(TrapCode::StackOverflow | TrapCode::MemoryOutOfBounds) => FrameKind::StackOverflow,
        _ => FrameKind::Trapped,
    }
}

fn link(engine: &Engine) -> Result<Linker<Host>, Error> {
    let mut linker = Linker::new(engine);
    linker.func_wrap("sketchcade", "ask", ask)?;
    linker.func_wrap("sketchcade", "take", take)?;
    linker.func_wrap("sketchcade", "tell", tell)?;
    // The clock stands still, so that nothing can depend on it.
    linker.func_wrap("sketchcade", "now", || 0.0_f64)?;
    Ok(linker)
}

fn ask(mut caller: Caller, question: u32, start: u32, length: u32) -> Result<i32, Error> {
    charge(&mut caller, COST_OF_ASKING + u64::from(length))?;
    send(&mut caller, FrameKind::Ask, question, start, length)?;
    caller.data_mut().out.flush().map_err(broken)?;
    let (kind, _, answer) = frame::read(&mut io::stdin()).map_err(broken)?;
    charge(&mut caller, answer.len() as u64)?;
    let length = if kind == FrameKind::Answer { answer.len() as i32 } else { -1 };
    caller.data_mut().answer = answer;
    Ok(length)
}

fn take(mut caller: Caller, start: u32) -> Result<(), Error> {
    let answer = std::mem::take(&mut caller.data_mut().answer);
    Ok(memory(&caller)?.write(&mut caller, start as usize, &answer)?)
}

fn tell(mut caller: Caller, news: u32, start: u32, length: u32) -> Result<(), Error> {
    charge(&mut caller, COST_OF_TELLING + u64::from(length))?;
    if news == NEWS_OF_A_CALL {
        let left = caller.data().spare + caller.get_fuel()?;
        let for_call = left.min(INSTRUCTIONS_FOR_A_CALL);
        caller.data_mut().spare = left - for_call;
        caller.set_fuel(for_call)?;
    }
    send(&mut caller, FrameKind::Tell, news, start, length)
}

fn send(caller: &mut Caller, kind: FrameKind, number: u32, start: u32, length: u32) -> Result<(), Error> {
    let (all, host) = memory(caller)?.data_and_store_mut(caller);
    let bytes = all.get(start as usize..).and_then(|rest| rest.get(..length as usize));
    frame::write(&mut host.out, kind, number, bytes.ok_or(TrapCode::MemoryOutOfBounds)?).map_err(broken)
}

fn charge(caller: &mut Caller, instructions: u64) -> Result<(), Error> {
    let left = caller.get_fuel()?.checked_sub(instructions).ok_or(TrapCode::OutOfFuel)?;
    caller.set_fuel(left)
}

fn memory(caller: &Caller) -> Result<Memory, Error> {
    caller.get_export("memory").and_then(Extern::into_memory).ok_or_else(|| Error::new("it has no memory"))
}

/// Converts an error of the pipe, which means that the command has stopped listening.
fn broken(cause: io::Error) -> Error {
    Error::new(cause.to_string())
}

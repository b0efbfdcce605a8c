//! Keeps a connection cheap while nobody wants its body.
//!
//! Actix reads whatever a client sends into a buffer of up to 256 KiB, whether or not the handler
//! asks for it, and has no setting for that. So it gets a socket that gives a little at a time, and
//! nothing while a request is being authorised.

use std::cell::{Cell, RefCell};
use std::io;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use actix_web::HttpMessage;
use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{Extensions, Payload, ServiceRequest, ServiceResponse};
use actix_web::http::header;
use actix_web::middleware::Next;
use actix_web::web::Bytes;
use futures_util::{StreamExt, stream};
use tokio::io::{AsyncRead, Join, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};

use super::uploads::{SMALL, declared_length};

pub type Socket = Join<Reader, OwnedWriteHalf>;

pub fn socket(stream: TcpStream) -> Socket {
    // This fails only if the client has gone, which the first read finds out too.
    _ = stream.set_nodelay(true);
    let (half, writer) = stream.into_split();
    tokio::io::join(Reader { half, pause: Rc::default(), read_in_a_row: 0 }, writer)
}

/// Lets the connection's requests pause its reading.
pub fn share_pause(socket: &Socket, data: &mut Extensions) {
    data.insert(socket.reader().pause.clone());
}

#[derive(Default)]
struct Pause {
    is_on: Cell<bool>,
    waiting: Cell<Option<Waker>>,
}

impl Pause {
    fn end(&self) {
        self.is_on.set(false);
        if let Some(waiting) = self.waiting.take() {
            waiting.wake();
        }
    }
}

pub struct Reader {
    half: OwnedReadHalf,
    pause: Rc<Pause>,
    read_in_a_row: usize,
}

impl AsyncRead for Reader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let read_in_a_row = std::mem::take(&mut self.read_in_a_row);
        if self.pause.is_on.get() {
            self.pause.waiting.set(Some(context.waker().clone()));
            return Poll::Pending;
        }
        if read_in_a_row >= SMALL {
            // Actix empties its buffer only when the socket has nothing more for it.
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        let before = buffer.filled().len();
        std::task::ready!(Pin::new(&mut self.half).poll_read(context, buffer))?;
        self.read_in_a_row = read_in_a_row + buffer.filled().len() - before;
        Poll::Ready(Ok(()))
    }
}

/// Leaves a large body in the socket until the handler asks for it or has answered.
pub async fn hold_body(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let is_large = request.headers().contains_key(header::TRANSFER_ENCODING)
        || declared_length(request.request()).is_some_and(|length| length > SMALL);
    let Some(pause) = request.conn_data::<Rc<Pause>>().filter(|_| is_large).cloned() else {
        return Ok(next.call(request).await?.map_into_boxed_body());
    };
    let payload = Rc::new(RefCell::new(request.take_payload()));
    let (lent, lent_pause) = (payload.clone(), pause.clone());
    let lent = stream::poll_fn(move |context| {
        lent_pause.end();
        lent.borrow_mut().poll_next_unpin(context)
    });
    request.set_payload(Payload::Stream { payload: Box::pin(lent) });
    pause.is_on.set(true);
    let response = next.call(request).await;
    pause.end();
    Ok(response?.map_body(|_, body| Answer { body: body.boxed(), _payload: payload }.boxed()))
}

/// An answer that keeps its request's body alive. Actix hangs up after it has answered a request
/// whose body is unread. But if a chunked body has been dropped, it waits for the rest of it, with
/// no deadline.
struct Answer {
    body: BoxBody,
    _payload: Rc<RefCell<Payload>>,
}

impl MessageBody for Answer {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}

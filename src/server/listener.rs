//! Takes connections in, as many and as fast as the limits allow, and speaks HTTP on them.

use std::{
    convert::Infallible,
    io,
    net::{IpAddr, SocketAddr},
    pin::pin,
    sync::Arc,
    thread::JoinHandle,
    time::Duration,
};

use axum::{
    Router,
    http::{HeaderMap, HeaderValue, Request, header},
    response::{IntoResponse, Response},
};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{AsyncWriteExt, copy, sink},
    net::{TcpListener, TcpSocket, TcpStream},
    runtime::Runtime,
    sync::oneshot,
    task::JoinSet,
    time::{sleep, timeout},
};
use tracing::warn;

use super::{
    Shared,
    gate::{Act, Gate, Slot, Source},
    routes,
    threads::{self, Priority},
};
use crate::online::protocol::Refusal;

/// Time for the sockets to pass on the hub's goodbye.
const TO_STOP: Duration = Duration::from_millis(300);
/// After a restart, every client comes back at once.
const BACKLOG: u32 = 4_096;
const LONGEST_HEAD: usize = 16 << 10;
/// An HTTP connection is ended after so many times the patience. A WebSocket is no longer one.
const LONGEST_CONNECTION: u32 = 6;
/// Past this many, a connection that is refused is not told why.
const MOST_BEING_REFUSED: usize = 64;

/// Who has made a request. It holds their place among the connections for as long as it is kept.
#[derive(Clone)]
pub struct Caller {
    pub source: Source,
    _slots: Vec<Arc<Slot>>,
}

/// A port that is bound, and whose connections wait until it is started.
pub struct Listener {
    socket: TcpListener,
    runtime: Runtime,
}

impl Listener {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // A restart would otherwise have to wait. On Windows this would let two servers share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        Ok(Self { socket: runtime.block_on(async { socket.listen(BACKLOG) })?, runtime })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    pub fn start(
        self,
        shared: Arc<Shared>,
        stopped: oneshot::Receiver<()>,
    ) -> io::Result<JoinHandle<()>> {
        threads::spawn("sockets", Priority::Usual, move || {
            let Self { socket, runtime } = self;
            runtime.block_on(async {
                tokio::select! {
                    () = accept(socket, shared) => {}
                    _ = stopped => {}
                }
                sleep(TO_STOP).await;
            });
        })
    }
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let (router, gate, mut refusals) =
        (routes::router(Arc::clone(&shared)), &shared.gate, JoinSet::new());
    loop {
        let (stream, address) = match listener.accept().await {
            Ok((stream, address)) => (stream, address.ip().to_canonical()),
            Err(cause) => {
                warn!("cannot take a connection: {cause}");
                sleep(Duration::from_millis(250)).await;
                continue;
            }
        };
        // What comes through a proxy is counted once its request says whom it is for.
        let own = (!gate.limits.proxy.contains(&address)).then(|| gate.connection(address.into()));
        while refusals.try_join_next().is_some() {}
        match own
            .into_iter()
            .chain([gate.any_connection()])
            .map(|slot| slot.map(Arc::new))
            .collect()
        {
            Ok(slots) => {
                _ = tokio::spawn(serve(stream, address, slots, router.clone(), Arc::clone(gate)))
            }
            Err(refusal) if refusals.len() < MOST_BEING_REFUSED => {
                _ = refusals.spawn(timeout(TO_STOP, turn_away(stream, refusal)))
            }
            Err(_) => {}
        }
    }
}

async fn turn_away(mut stream: TcpStream, Refusal { message, .. }: Refusal) -> io::Result<u64> {
    let head = format!(
        "HTTP/1.1 429 Too Many Requests\r\nconnection: close\r\ncontent-length: {}",
        message.len()
    );
    stream.write_all(format!("{head}\r\n\r\n{message}").as_bytes()).await?;
    stream.shutdown().await?;
    copy(&mut stream, &mut sink()).await
}

async fn serve(
    stream: TcpStream,
    address: IpAddr,
    slots: Vec<Arc<Slot>>,
    router: Router,
    gate: Arc<Gate>,
) {
    let (patience, routes) = (gate.limits.patience(), TowerToHyperService::new(router));
    let respond = |mut request: Request<Incoming>| {
        let routed = identify(&gate, address, slots.clone(), &request).map(|caller| {
            request.extensions_mut().insert(caller);
            routes.call(request)
        });
        async {
            let mut response: Response = match routed {
                Ok(routed) => routed.await.into_response(),
                Err(refusal) => (routes::status_of(&refusal), refusal.message).into_response(),
            };
            response
                .headers_mut()
                .insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
            Ok::<_, Infallible>(response)
        }
    };
    let _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(LONGEST_HEAD);
    let mut connection =
        pin!(http.serve_connection(TokioIo::new(stream), service_fn(respond)).with_upgrades());
    if timeout(LONGEST_CONNECTION * patience, &mut connection).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(patience, connection).await;
    }
}

fn identify(
    gate: &Gate,
    address: IpAddr,
    mut slots: Vec<Arc<Slot>>,
    request: &Request<Incoming>,
) -> Result<Caller, Refusal> {
    let is_proxied = gate.limits.proxy.contains(&address);
    let source = forwarded_for(request.headers(), &gate.limits.proxy)
        .filter(|_| is_proxied)
        .unwrap_or(address)
        .into();
    if request.uri().path() != routes::HEALTH {
        gate.admit(Act::Request, source)?;
    }
    if is_proxied {
        slots.push(Arc::new(gate.connection(source)?));
    }
    Ok(Caller { source, _slots: slots })
}

/// The last address that a proxy of ours has added. Those before it are whatever the client claimed.
fn forwarded_for(headers: &HeaderMap, proxies: &[IpAddr]) -> Option<IpAddr> {
    let lines = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = lines
        .flat_map(|line| line.to_str().unwrap_or_default().rsplit(','))
        .map(|hop| hop.trim().parse().ok());
    hops.find(|hop| hop.is_none_or(|hop| !proxies.contains(&hop)))?
}

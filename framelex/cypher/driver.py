"""The one module that imports the Neo4j driver. Work goes through managed transactions, so a cluster serves too."""

import base64
import gc
import math
import os
import re
from asyncio import CancelledError
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import UTC
from pathlib import Path
from typing import Any

import neo4j
from neo4j import exceptions, graph, spatial, time

from framelex import cypher, progress
from framelex.cypher import Row, Rows
from framelex.errors import DatabaseError, QueryError

RETRY_SECONDS = 30.0
_STOPPED = "TransactionLogError|has encountered a critical error"
_LOGIN_ADVICE = "Check NEO4J_USERNAME and NEO4J_PASSWORD."
_LOGIN_FAULTS = {
    "Neo.ClientError.Security.CredentialsExpired": "needs a new password. Run `framelex db login password`.",
    "Neo.ClientError.Security.AuthenticationRateLimit": "has had too many wrong passwords. Wait some seconds.",
}
_OBJECTS_PER_COLLECTION = 100_000
_TEMPORAL: dict[str, Any] = {kind.__name__: kind for kind in (time.Date, time.Time, time.DateTime, time.Duration)}
_POINTS = {
    7203: spatial.CartesianPoint,
    9157: spatial.CartesianPoint,
    4326: spatial.WGS84Point,
    4979: spatial.WGS84Point,
}


class _Interrupt(KeyboardInterrupt, CancelledError):
    """A session that is cancelled drops its connection. Any other waits for the running query, however long."""


class Transaction:
    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(name, **parameters))

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        """The rows of one of framelex's queries, fetched as they are asked for."""
        result = self._transaction.run(cypher.text(name), parameters)
        columns = result.keys()
        return (dict(zip(columns, tuple.__iter__(record), strict=True)) for record in result)

    def query(self, text: str, parameters: Mapping[str, Any], *, hints: bool = False) -> Rows:
        """The rows of any query as plain values. `hints` passes on what Neo4j says of names that it does not know."""
        result = self._transaction.run(text, dict(parameters))
        rows = Rows(list(result.keys()), [_plain(dict(record)) for record in result])
        if hints:
            for status in result.consume().gql_status_objects:
                if status.raw_classification == "UNRECOGNIZED":
                    progress.note(status.status_description.removeprefix("warn: "))
        return rows

    def changes_data(self, text: str, parameters: Mapping[str, Any]) -> bool:
        """Whether a query writes nodes or edges, as opposed to reading or managing indexes and logins."""
        return "w" in (self._transaction.run(f"EXPLAIN {text}", dict(parameters)).consume().query_type or "")


class Database:
    def __init__(
        self, uri: str, username: str, password: str | None, name: str | None = None, login_advice: str = _LOGIN_ADVICE
    ) -> None:
        self._login_advice = login_advice
        # The driver refuses an address that holds a password, and the message must not repeat it.
        self.uri = re.sub(r"(?<=//).*@|^[^/]*@|\?.*", "", uri)
        self.username = username
        self._name = name
        self._reached = False
        with self._explained(), ExitStack() as undo:
            try:
                address, trust = _trust(uri)
                self._driver = neo4j.GraphDatabase.driver(
                    address,
                    auth=(username, password) if password else None,
                    user_agent="framelex",
                    telemetry_disabled=True,
                    connection_timeout=10,
                    max_transaction_retry_time=RETRY_SECONDS,
                    warn_notification_severity="OFF",
                    notifications_min_severity="OFF",
                    **trust,
                )
                undo.callback(self.close)
                # A managed transaction would try a wrong address for half a minute.
                agent = self._driver.get_server_info().agent
            except exceptions.ConfigurationError, ValueError:
                advice = "Write it as neo4j://host:7687, with the login in NEO4J_USERNAME and NEO4J_PASSWORD."
                raise DatabaseError(f"{self.uri} is not the address of a Neo4j 5.26 or later. {advice}") from None
            if is_too_old(agent):
                raise DatabaseError(f"The server at {self.uri} is {agent}, and framelex needs Neo4j 5.26 or later.")
            undo.pop_all()
        self._reached = True

    def close(self) -> None:
        self._driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.reading(lambda transaction: transaction.run(name, **parameters))

    def reading[T](self, work: Callable[[Transaction], T], *, hints: bool = False) -> T:
        """Run `work` in a transaction that refuses writes. It is run again after a passing fault."""
        with self._explained(), self._session(hints) as session:
            return session.execute_read(self._unit(work, None))

    def writing[T](self, work: Callable[[Transaction], T], purpose: str) -> T:
        """Run `work` in one transaction. Other users can see its purpose while it runs."""
        with self._explained(), self._session(hints=False) as session:
            return session.execute_write(self._unit(work, {"framelex": purpose}))

    @contextmanager
    def _session(self, hints: bool) -> Iterator[neo4j.Session]:
        with self._driver.session(
            database=self._name,
            bookmark_manager=self._driver.execute_query_bookmark_manager,
            notifications_min_severity="WARNING" if hints else "OFF",
            fetch_size=5000,
        ) as session:
            try:
                yield session
            except KeyboardInterrupt as interrupt:
                raise _Interrupt from interrupt

    @staticmethod
    def _unit[T](work: Callable[[Transaction], T], metadata: Row | None) -> Callable[[neo4j.ManagedTransaction], T]:
        @neo4j.unit_of_work(metadata=metadata)
        def unit(transaction: neo4j.ManagedTransaction) -> T:
            try:
                with _fewer_collections():
                    return work(Transaction(transaction))
            except exceptions.TransientError as error:
                # Neo4j calls this passing, but the same work would need the same memory again.
                _refuse_if_out_of_memory(error)
                raise

        return unit

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except exceptions.AuthError as error:
            raise DatabaseError(
                f"Neo4j at {self.uri} refused the login of {self.username}. {self._login_advice}"
            ) from error
        except exceptions.IncompleteCommit as error:
            raise DatabaseError(
                f"Neo4j at {self.uri} went away while it was saving. The change is there whole or not at all: "
                "`framelex status` shows which."
            ) from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            raise DatabaseError(f"Neo4j at {self.uri} {self._why_unreachable(error)}") from error
        except exceptions.ClientError as error:
            if error.code == "Neo.ClientError.Statement.AccessMode":
                raise QueryError("This query writes. Allow that with --write (in Python, write=True).") from error
            if error.code == "Neo.ClientError.Database.DatabaseNotFound":
                raise DatabaseError(
                    f'Neo4j at {self.uri} has no database "{self._name}". Check NEO4J_DATABASE.'
                ) from error
            if advice := _LOGIN_FAULTS.get(error.code or ""):
                raise DatabaseError(f"The login {self.username} at {self.uri} {advice}") from error
            raise QueryError(error.message or str(error), code=error.code) from error
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            _refuse_if_out_of_memory(error)
            # The `message` of the driver's own errors is one sentence for all of them.
            cause = error.message if isinstance(error, exceptions.Neo4jError) else error
            if isinstance(error, exceptions.DatabaseUnavailable) or re.search(_STOPPED, str(error)):
                raise DatabaseError(
                    f"Neo4j at {self.uri} has shut its database, as it does when its disk is full. Make room and "
                    "restart it (locally, run `framelex db stop`). If that does not help, see its debug.log."
                ) from error
            raise DatabaseError(f"Neo4j at {self.uri} failed: {cause}") from error

    def _why_unreachable(self, error: BaseException) -> str:
        if self._reached:
            return "went away, and nothing is half written. Run the command again."
        if refusal := next((cause for cause in _causes(error) if hasattr(cause, "verify_message")), None):
            return (
                f"has a certificate that is not trusted: {str(refusal.verify_message).rstrip('.')}. Use the host name "
                "that is in it, and if your team made it, name its file in FRAMELEX_CERTIFICATE."
            )
        scheme = "has TLS" if "+s" in self.uri.partition("://")[0] else "does not ask for TLS (neo4j+s://)"
        return f"cannot be reached. Check the address, and that the server is running and {scheme}."


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    if error:
        yield error
        for inner in (*getattr(error, "exceptions", ()), error.__cause__):
            yield from _causes(inner)


def _trust(uri: str) -> tuple[str, Row]:
    """The driver takes a certificate to trust only as an option, and no such option with an address that has +s."""
    scheme, _, rest = uri.partition("://")
    if not (scheme.endswith("+s") and (named := os.environ.get("FRAMELEX_CERTIFICATE"))):
        return uri, {}
    import ssl

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        context.load_verify_locations(Path(named).expanduser())
    except OSError as error:
        raise DatabaseError("FRAMELEX_CERTIFICATE names this, and no certificate is there.", file=named) from error
    return f"{scheme.removesuffix('+s')}://{rest}", {"ssl_context": context}


def is_too_old(agent: str) -> bool:
    version = re.match(r"Neo4j/(\d+)\.(\d+)", agent)
    return version is not None and tuple(map(int, version.groups())) < (5, 26)


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """An import or export makes millions of objects and no cycles, and Python would search them all again and again."""
    usual = gc.get_threshold()
    if not 0 < usual[0] < _OBJECTS_PER_COLLECTION:
        yield
        return
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _refuse_if_out_of_memory(error: Exception) -> None:
    if isinstance(error, exceptions.Neo4jError) and "Memory" in (error.code or ""):
        raise DatabaseError(
            "Neo4j has too little memory for this, and nothing was changed. Give it a larger heap: set "
            "FRAMELEX_HEAP (as in 12g) and run `framelex db stop`, or ask whoever runs the server."
        ) from error


def portable(value: Any) -> Any:
    """A property's value as JSON can hold it. No property is a map, so a map stands for what JSON lacks."""
    match value:
        case str() | int():
            return value
        case float():
            return value if math.isfinite(value) else {"float": repr(value)}
        case bytes() | bytearray():
            return {"bytes": base64.b64encode(value).decode()}
        case spatial.Point():
            return {"Point": list(value), "srid": value.srid}
        case time.Duration():
            return {"Duration": list(value)}
        case time.Date() | time.Time() | time.DateTime():
            # The driver gives the offset Z, which datetime() has, as the zone UTC. Neo4j holds those for unequal.
            zone = getattr(getattr(value, "tzinfo", None), "zone", "UTC")
            return {type(value).__name__: value.iso_format()} | ({"zone": zone} if zone not in (None, "UTC") else {})
        case list():
            return list(map(portable, value))
    return value


def restored(value: Any) -> Any:
    """The inverse of `portable`."""
    match value:
        case list():
            return list(map(restored, value))
        case {"float": text}:
            return float(text)
        case {"bytes": text}:
            return base64.b64decode(text)
        case {"Point": coordinates, "srid": srid}:
            return _POINTS[srid](coordinates)
        case {"Duration": [months, days, seconds, nanoseconds]}:
            return time.Duration(months=months, days=days, seconds=seconds, nanoseconds=nanoseconds)
        case {"DateTime": text, "zone": zone}:
            import pytz

            return time.DateTime.from_iso_format(text).as_timezone(pytz.timezone(zone))
        case {"DateTime": text} if text.endswith("+00:00"):
            return time.DateTime.from_iso_format(text).replace(tzinfo=UTC)
        case dict():
            kind = next(name for name in value if name in _TEMPORAL)
            return _TEMPORAL[kind].from_iso_format(value[kind])
    return value


def _plain(value: Any) -> Any:
    match value:
        case str() | int() | float() | None:
            return value
        case graph.Relationship():
            return {"type": value.type, **_plain(dict(value))}
        case graph.Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return _plain([value.start_node, *(item for step in steps for item in step)])
        case graph.Node() | dict():
            return {name: _plain(item) for name, item in value.items()}
        case time.Duration():
            return value.iso_format()
        case time.Date() | time.Time() | time.DateTime():
            return value.to_native()
        case list() | spatial.Point():
            return [_plain(item) for item in value]
    return value

package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"

	"github.com/evolve/evolve/internal/plumbing/build"
	"github.com/evolve/evolve/internal/plumbing/text"
)

// Access is what it takes to be let in. Its zero value suits an open server.
type Access struct {
	Token string
	// Credentials is the path of a NATS credentials file.
	Credentials string
	// Cert and Key are the PEM files with which this end proves itself over TLS,
	// and CA the one against which it checks the other end.
	Cert, Key, CA string
}

// A Link is a connection to a NATS server with JetStream. Once made, it mends
// itself for as long as the server accepts its access.
type Link struct {
	conn      *nats.Conn
	jetStream jetstream.JetStream
	address   string // without user info
	build     string // identifies this program's code
	notice    func(message string)
	noticed   sync.Map
	closed    chan struct{}
	stop      func() // the embedded server, if there is one

	// pullWait is how long a request for jobs stands. One that a restarted
	// server has forgotten is noticed only after it.
	pullWait  time.Duration
	uploads   *direction
	downloads *direction          // of shared bytes
	fetching  *semaphore.Weighted // objects, each of which the server sends as fast as it can

	compressor   *zstd.Encoder
	decompressor *zstd.Decoder
}

// ErrUnreachable is in the error of a [Connect] that found no server.
var ErrUnreachable = errors.New("cannot reach a NATS server")

// patience bounds each wait for an answer from the server or through it.
const patience = 5 * time.Second

// Connect links to an existing server, or to any of a list with commas between
// them. Notice is given what a user should hear about the link and those who use
// it, from any goroutine. Neither it nor an error is ever given a secret.
func Connect(ctx context.Context, serverURL string, access Access, notice func(message string)) (*Link, error) {
	address, servers, err := parseServers(serverURL)
	if err != nil {
		return nil, err
	}
	options := append(access.login(), func(options *nats.Options) error {
		options.Servers = servers
		return nil
	})
	if access.CA != "" {
		options = append(options, nats.RootCAs(access.CA))
	}
	if access.Cert != "" || access.Key != "" {
		options = append(options, nats.ClientCert(access.Cert, access.Key))
	}
	return connect(ctx, address, notice, options)
}

func (a Access) login() (options []nats.Option) {
	if a.Token != "" {
		options = append(options, nats.Token(a.Token))
	}
	if a.Credentials != "" {
		options = append(options, nats.UserCredentials(a.Credentials))
	}
	return options
}

func connect(ctx context.Context, address string, notice func(string), options []nats.Option) (*Link, error) {
	link := &Link{
		address: address, notice: notice, closed: make(chan struct{}), stop: func() {},
		pullWait: 2 * time.Second, uploads: newDirection(), downloads: newDirection(), fetching: semaphore.NewWeighted(2),
	}
	if notice == nil {
		link.notice = func(string) {}
	}
	var err error
	if link.build, err = build.ID(); err != nil {
		return nil, fmt.Errorf("cannot identify this program's code: %w", err)
	}
	if link.compressor, link.decompressor, err = newCompression(); err != nil {
		return nil, err
	}
	// The server does not answer a request that it forbids, so a complaint ends the wait.
	ctx, stopWaiting := context.WithCancel(ctx)
	defer stopWaiting()
	options = append(options, nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
		if ctx.Err() != nil {
			link.noticeOnce(text.Line(err.Error()))
		}
		stopWaiting()
	}))
	if link.conn, err = nats.Connect(address, append(options, link.upkeep()...)...); err != nil {
		return nil, link.explain(err)
	}
	link.jetStream, err = jetstream.New(link.conn, jetstream.WithDefaultTimeout(patience),
		jetstream.WithPublishAsyncTimeout(transferTimeout))
	if err == nil {
		began := time.Now()
		_, err = link.jetStream.AccountInfo(ctx)
		link.uploads.timeRoundTrip(time.Since(began))
	}
	if err != nil {
		defer link.Close()
		return nil, link.explain(link.cause(err))
	}
	return link, nil
}

func (l *Link) upkeep() []nats.Option {
	return []nats.Option{
		nats.Name("evolve"), nats.Timeout(patience), nats.FlusherTimeout(patience), nats.PingInterval(patience),
		nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond),
		nats.ReconnectBufSize(-1), // what could not be sent is stale by the time that it could be
		nats.DisconnectErrHandler(func(conn *nats.Conn, _ error) {
			if !conn.IsClosed() {
				l.notice("lost the NATS server at " + l.address + ": trying again until it is back")
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			l.uploads.quickest.Store(0) // it may be another server of a list
			l.notice("the NATS server at " + l.address + " is back")
		}),
		nats.ClosedHandler(func(*nats.Conn) { close(l.closed) }),
	}
}

func (l *Link) explain(err error) error {
	switch {
	case strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR):
		const cause = "the token or credentials are wrong or missing"
		return fmt.Errorf("the NATS server at %s refused the connection: %s", l.address, cause)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return fmt.Errorf("the NATS server at %s offers no JetStream to this account: %w", l.address, err)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		return fmt.Errorf("the NATS server at %s offers no JetStream (nats-server needs -js): %w", l.address, err)
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("%w at %s: nothing listens there", ErrUnreachable, l.address)
	}
	return fmt.Errorf("cannot connect to the NATS server at %s: %w", l.address, err)
}

// cause gives the missing permission behind a request that went unanswered, or else err.
func (l *Link) cause(err error) error {
	var answered *jetstream.APIError
	if denied := l.conn.LastError(); errors.Is(denied, nats.ErrPermissionViolation) && !errors.As(err, &answered) {
		return fmt.Errorf("a permission is missing (%w): this user must be allowed to publish to %s, and to subscribe to %s",
			denied, publishSubjects, subscribeSubjects)
	}
	return err
}

// noticeOnce gives notice of a fault once, however often it comes back.
func (l *Link) noticeOnce(message string) {
	if _, known := l.noticed.LoadOrStore(message, nil); !known {
		l.notice(message)
	}
}

// broken is the error of a link that has given up.
func (l *Link) broken() error {
	return l.explain(cmp.Or(l.conn.LastError(), nats.ErrConnectionClosed))
}

// unsubscribe can fail only on a closed link, which has no subscriptions.
func unsubscribe(subscription *nats.Subscription) { _ = subscription.Unsubscribe() }

// Address is where the server is, without any secret.
func (l *Link) Address() string { return l.address }

// Close ends the link, and the server that [Listen] started.
func (l *Link) Close() {
	if l.conn.IsConnected() {
		_ = l.conn.FlushTimeout(time.Second) // the last messages, without which others only wait longer
	}
	l.conn.Close()
	l.stop()
}

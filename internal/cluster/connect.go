package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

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

// A Link is a connection to a NATS server. Once made, it mends
// itself for as long as the server accepts its access.
type Link struct {
	conn    *nats.Conn
	packer  packer
	address string // without user info
	build   string // identifies this program's code
	notice  func(message string)
	noticed sync.Map
	closed  chan struct{}
	stop    func() // the embedded server, if there is one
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
	link := &Link{packer: newPacker(), address: address, notice: notice, closed: make(chan struct{}), stop: func() {}}
	if notice == nil {
		link.notice = func(string) {}
	}
	var err error
	if link.build, err = build.ID(); err != nil {
		return nil, fmt.Errorf("cannot identify this program's code: %w", err)
	}
	if link.conn, err = nats.Connect(address, append(options, link.upkeep()...)...); err != nil {
		return nil, link.explain(err)
	}
	if err := link.checkPermissions(ctx); err != nil {
		link.Close()
		return nil, link.explain(err)
	}
	link.conn.SetErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
		link.noticeOnce(text.Line(withFix(err).Error()))
	})
	return link, nil
}

// checkPermissions relies on the server's complaint coming before its answer to a ping.
func (l *Link) checkPermissions(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	subscription, err := l.conn.Subscribe(checkSubject, func(*nats.Msg) {})
	if err != nil {
		return err
	}
	unsubscribe(subscription)
	return withFix(cmp.Or(l.conn.Publish(checkSubject, nil), l.conn.FlushWithContext(ctx), l.conn.LastError()))
}

func withFix(err error) error {
	if errors.Is(err, nats.ErrPermissionViolation) {
		return fmt.Errorf("a permission is missing (%w): this user must be allowed to publish and subscribe to %s", err, allSubjects)
	}
	return err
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
		nats.ReconnectHandler(func(*nats.Conn) { l.notice("the NATS server at " + l.address + " is back") }),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the default one prints
		nats.ClosedHandler(func(*nats.Conn) { close(l.closed) }),
	}
}

func (l *Link) explain(err error) error {
	switch {
	case strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR):
		const cause = "the token or credentials are wrong or missing"
		return fmt.Errorf("the NATS server at %s refused the connection: %s", l.address, cause)
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("%w at %s: nothing listens there", ErrUnreachable, l.address)
	}
	return fmt.Errorf("cannot connect to the NATS server at %s: %w", l.address, err)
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

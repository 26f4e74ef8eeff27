package cluster

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"
)

// Listen starts a NATS server inside this process at a host and port, and links to
// it as [Connect] would. Port 0 is any free one. The server admits those who have
// the same token or credentials, and needs one of them to listen beyond loopback.
// With a Cert it speaks only TLS, and with a CA it checks its clients' certificates.
func Listen(ctx context.Context, address string, access Access, notice func(message string)) (*Link, error) {
	options, err := serverOptions(address, access)
	if err != nil {
		return nil, err
	}
	// JetStream needs a folder only to start, since every queue is in memory.
	// Removing it at once means that a killed process leaves nothing behind.
	if options.StoreDir, err = os.MkdirTemp("", "evolve-nats-"); err != nil {
		return nil, err
	}
	embedded, err := startServer(options)
	os.RemoveAll(options.StoreDir)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
	}
	stop := func() {
		embedded.Shutdown()
		embedded.WaitForShutdown()
	}
	login := append(access.login(), nats.InProcessServer(embedded))
	link, err := connect(ctx, "nats://"+embedded.Addr().String(), notice, login)
	if err != nil {
		stop()
		return nil, err
	}
	link.address, link.stop = embedded.ClientURL(), stop
	return link, nil
}

func serverOptions(address string, access Access) (*server.Options, error) {
	host, portText, err := net.SplitHostPort(address)
	port, portErr := strconv.ParseUint(portText, 10, 16)
	if err != nil || portErr != nil || strings.ContainsAny(host, "@/") {
		// The address is not quoted, in case it is a URL with a secret.
		return nil, errors.New("the address to listen on must be a host and a port, such as 127.0.0.1:4222")
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if ip, _ := netip.ParseAddr(host); !ip.IsLoopback() && access.Token == "" && access.Credentials == "" {
		return nil, fmt.Errorf("other machines can reach %s, so listening there needs a token or credentials", address)
	}
	options := &server.Options{
		Host: host, Port: int(port), Authorization: access.Token, NoSigs: true, MaxPayload: server.MAX_PAYLOAD_MAX_SIZE,
		JetStream: true, JetStreamMaxStore: 1, // no files; 0 would mean the default
	}
	if port == 0 {
		options.Port = server.RANDOM_PORT
	}
	if access.Credentials != "" {
		if access.Token != "" {
			return nil, errors.New("a server takes a token or credentials, not both")
		}
		if options.CustomClientAuthentication, err = readKeyCheck(access.Credentials); err != nil {
			return nil, fmt.Errorf("the credentials: %w", err)
		}
		options.AlwaysEnableNonce = true
	}
	if access.Cert != "" || access.Key != "" || access.CA != "" {
		if access.Cert == "" || access.Key == "" {
			return nil, errors.New("to listen with TLS takes both a certificate and its key")
		}
		options.TLS, options.TLSVerify = true, access.CA != ""
		options.TLSConfig, err = server.GenTLSConfig(&server.TLSConfigOpts{
			CertFile: access.Cert, KeyFile: access.Key, CaFile: access.CA, Verify: options.TLSVerify,
		})
	}
	return options, err
}

func startServer(options *server.Options) (*server.Server, error) {
	embedded, err := server.NewServer(options)
	if err != nil {
		return nil, err
	}
	log := make(fatalLog, 1)
	embedded.SetLogger(log, false, false)
	embedded.Start()
	if len(log) == 0 && embedded.ReadyForConnections(patience) {
		return embedded, nil
	}
	embedded.Shutdown()
	log.Fatalf("the server did not start")
	return nil, <-log
}

// A keyCheck admits the clients that hold the key of one credentials file. It
// stands in for the operator and accounts that a server of its own would have.
type keyCheck struct{ key nkeys.KeyPair }

func readKeyCheck(path string) (keyCheck, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return keyCheck{}, err
	}
	key, err := nkeys.ParseDecoratedUserNKey(content)
	return keyCheck{key}, err
}

func (k keyCheck) Check(client server.ClientAuthentication) bool {
	signature, err := base64.RawURLEncoding.DecodeString(client.GetOpts().Sig)
	return err == nil && k.key.Verify(client.GetNonce(), signature) == nil
}

// A fatalLog keeps a server's first fatal error, which it reports in no other way.
type fatalLog chan error

func (l fatalLog) Fatalf(format string, args ...any) {
	select {
	case l <- fmt.Errorf(format, args...):
	default:
	}
}

func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}

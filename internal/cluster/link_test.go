package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"github.com/evolve/evolve/internal/testkit"
)

func listen(t *testing.T, access Access) *Link {
	t.Helper()
	link, err := Listen(t.Context(), "127.0.0.1:0", access, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(link.Close)
	return link
}

// knock connects, and wants an error with some words in it, or none for "".
// No error may have a secret in it.
func knock(t *testing.T, url string, access Access, want string) {
	t.Helper()
	link, err := Connect(t.Context(), url, access, nil)
	if err == nil {
		defer link.Close()
		if want != "" || strings.Contains(link.Address(), "secret") {
			t.Errorf("%s let %+v in, as %s", url, access, link.Address())
		}
	} else if want == "" || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
		t.Errorf("%s: the error is %q, want %q", url, err, want)
	}
}

const refused = "the token or credentials are wrong or missing"

func TestATokenGuardsTheServerAndIsNeverShown(t *testing.T) {
	const token = "secret/%,#secret"
	host := strings.TrimPrefix(listen(t, Access{Token: token}).Address(), "nats://")
	knock(t, host, Access{Token: token}, "")
	knock(t, "nats://"+token+"@"+host, Access{}, "")
	knock(t, "nats://secret%2F%25%2C%23secret@"+host, Access{}, "")
	knock(t, host, Access{}, refused)
	knock(t, host, Access{Token: "wrong secret"}, refused)
	knock(t, "nats://secret:sec@ret secret@"+host, Access{}, refused)
	knock(t, "nats://secret@127.0.0.1:port", Access{}, "invalid port")
}

func writeFile(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func newCredentials(t *testing.T) Access {
	key, err := nkeys.CreateUser()
	if err != nil {
		t.Fatal(err)
	}
	seed, _ := key.Seed()
	const layout = "-----BEGIN NATS USER JWT-----\na.b.c\n------END NATS USER JWT------\n\n" +
		"-----BEGIN USER NKEY SEED-----\n%s\n------END USER NKEY SEED------\n"
	return Access{Credentials: writeFile(t, fmt.Appendf(nil, layout, seed))}
}

func TestCredentialsGuardTheServer(t *testing.T) {
	right := newCredentials(t)
	url := listen(t, right).Address()
	knock(t, url, right, "")
	knock(t, url, newCredentials(t), refused)
	knock(t, url, Access{}, refused)
}

// newCertificate is its own authority, and good for both ends on loopback.
func newCertificate(t *testing.T) Access {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	template.Subject.CommonName = newID()
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, keyErr := x509.MarshalPKCS8PrivateKey(private)
	if err := errors.Join(err, keyErr); err != nil {
		t.Fatal(err)
	}
	path := writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))
	return Access{Cert: path, CA: path, Key: writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))}
}

func TestTLS(t *testing.T) {
	own := newCertificate(t)
	url := listen(t, Access{Cert: own.Cert, Key: own.Key}).Address()
	knock(t, url, Access{CA: own.CA}, "")
	knock(t, url, Access{CA: newCertificate(t).CA}, "unknown authority")

	mutual := listen(t, own).Address()
	knock(t, mutual, own, "")
	knock(t, mutual, Access{CA: own.CA}, "cannot connect")
}

func TestAnUnreachableServer(t *testing.T) {
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := socket.Addr().String()
	if _, err := Listen(t.Context(), address, Access{}, nil); err == nil || !strings.Contains(err.Error(), "cannot listen on "+address) {
		t.Errorf("on a port that is taken, the error is %v", err)
	}
	socket.Close()
	address = testkit.RefusingAddress(t)
	knock(t, "nats://secret@"+address, Access{}, "cannot reach a NATS server at nats://"+address)
}

func TestAServerWithoutJetStream(t *testing.T) {
	plain, err := startServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true})
	if err != nil {
		t.Fatal(err)
	}
	defer plain.Shutdown()
	knock(t, plain.ClientURL(), Access{}, "offers no JetStream")
}

// This only reads addresses, and binds none.
func TestOnlyLoopbackMayGoUnguarded(t *testing.T) {
	const guard, form = "needs a token or credentials", "must be a host and a port"
	for address, want := range map[string]string{
		"127.0.0.1:4222": "", "127.9.9.9:0": "", "[::1]:4222": "", "LocalHost:4222": "",
		":4222": guard, "0.0.0.0:4222": guard, "[::]:4222": guard, "192.0.2.1:4222": guard, "localhost.example:4222": guard,
		"4222": form, "127.0.0.1:65536": form, "nats://secret@127.0.0.1:4222": form,
	} {
		_, err := serverOptions(address, Access{})
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret")) {
			t.Errorf("%s: the error is %v, want %q", address, err, want)
		}
		if _, err := serverOptions(address, Access{Token: "secret"}); want == guard && err != nil {
			t.Errorf("%s with a token: %v", address, err)
		}
	}
}

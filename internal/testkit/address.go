package testkit

import (
	"net"
	"testing"
)

// RefusingAddress is a loopback address on which nothing listens. It is the near end of an open
// connection, so that no other test is given its port, as one could be a closed listener's.
func RefusingAddress(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { connection.Close() })
	return connection.LocalAddr().String()
}

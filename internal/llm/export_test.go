package llm

import "net/http"

// Through makes a client send its calls to a stand-in for the network.
func (c *Client) Through(transport http.RoundTripper) *Client {
	c.http.Transport = transport
	return c
}

"""Telling visitors apart, so that one cannot use up what all of them share."""

import ipaddress
from contextlib import suppress

import streamlit as st


def address() -> str:
    """This visitor's network. It is empty for the server's own computer."""
    return network(st.context.ip_address or "")


def network(host: object) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    with suppress(ValueError):
        found = ipaddress.ip_address(str(host))
        if isinstance(found, ipaddress.IPv6Address):
            return str(found.ipv4_mapped or ipaddress.IPv6Network((int(found), 64), strict=False))
        return str(found)
    return ""

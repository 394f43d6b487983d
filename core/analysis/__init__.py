"""The questions that players ask: deals, risk, calls, all-ins, utility, bounty pools, payouts and cash games."""

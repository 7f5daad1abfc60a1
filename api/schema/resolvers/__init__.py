"""The root fields: queries, mutations and subscriptions."""

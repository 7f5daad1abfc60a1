"""Everything that touches the outside: Redis, GraphQL, pages and the command line."""

"""What GraphQL and the pages share: who is calling, from where, and in which language."""

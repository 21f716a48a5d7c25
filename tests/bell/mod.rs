mod stateless;

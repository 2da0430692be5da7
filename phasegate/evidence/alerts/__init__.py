"""Reads alerts, whichever product raised them or whoever typed them."""

def explain(*a):
    return []

from PySide6.QtWidgets import QPushButton


def press(window, words):
    next(button for button in window.findChildren(QPushButton) if button.text() == words).click()
